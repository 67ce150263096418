#include "service/spreadsheets/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>

#include "resolver/core/text.hpp"
#include "resolver/read/ruleset_reader.hpp"
#include "service/spreadsheets/table.hpp"

namespace riposte::tables {
namespace {

/// Any row defines something, even one that was meant for people alone. Empty if nothing suggests that.
std::string_view why_not_a_definition(std::string_view section, std::string_view id, bool has_only_id) {
  static constexpr auto kSummaries =
      std::to_array<std::string_view>({"total", "totals", "subtotal", "grand_total", "sum", "average", "合计", "合計"});
  if (std::ranges::count(kSummaries, folded(id)) > 0) return "if this row only sums up the others";
  const bool name_will_do = section == "attributes" || section == "variables" || section == "states";
  return has_only_id && !name_will_do ? "this row has only an id; if it is a heading or a note" : "";
}

class Merger {
 public:
  Merger(Json& ruleset, const ImportLimits& limits, Report& report)
      : ruleset_(ruleset), values_(limits), report_(report) {}

  /// Says whether it stayed within the limits.
  bool merge(std::string_view section, std::span<const Source> sources) {
    Json* before = ruleset_.find_pointer(pointer_to("", section));
    // The ruleset's own check reports a section that is no object.
    if (before != nullptr && !before->is_object()) return true;
    std::map<std::string, Json> added;
    for (const Source& source : sources) {
      if (source.section != section) continue;
      const Table& table = tables_.emplace_back(source.sheet, section, ruleset_, report_);
      try {
        for (const Row* row : table.records()) merge_row(section, table, *row, before, added);
      } catch (const TooLarge& error) {
        report_.errors.add(source.sheet, "", error.what());
        return false;
      }
    }
    if (added.empty()) return true;
    // An object's members are sorted, so adding them in any other order takes quadratic time.
    for (const Json& definition : before != nullptr ? before->children() : std::span<const Json>{}) {
      added.emplace(definition.key(), definition);
    }
    Json& merged = ruleset_.set(section, Json::object());
    for (auto& [id, definition] : added) merged.set(id, std::move(definition));
    return true;
  }

  /// A fault of the merged ruleset, at the cell that it came from.
  Finding locate(Fault fault) const {
    const std::string_view pointer = fault.pointer;
    const std::size_t id_start = pointer.find('/', 1);
    const std::string_view entry =
        pointer.substr(0, id_start == std::string_view::npos ? 0 : pointer.find('/', id_start + 1));
    const auto found = origins_.find(std::string(entry));
    if (found == origins_.end()) return {std::move(fault)};
    const auto& [table, row, moves] = found->second;
    std::string cell = table->cell_for(*row, moves, pointer.substr(entry.size()));
    return {std::move(fault), table->sheet().file, table->sheet().name, std::move(cell)};
  }

 private:
  struct Origin {
    const Table* table;
    const Row* row;
    Table::Moves moves;
  };

  void merge_row(std::string_view section, const Table& table, const Row& row, Json* before,
                 std::map<std::string, Json>& added) {
    const auto id = table.id_of(row);
    if (!id) return;
    values_.spend(1, id->size());
    const std::string pointer = pointer_to(pointer_to("", section), *id);
    const auto [origin, is_first] = origins_.emplace(pointer, Origin{&table, &row});
    if (!is_first) {
      const Finding first = locate({.pointer = pointer});
      const std::string place = origin->second.table == &table ? first.cell : printable(first.place());
      report_.errors.add(table.sheet(), table.id_cell(row),
                         fmt::format("duplicate id {}; the first is at {}", quote(*id), place), pointer);
      return;
    }
    Json* definition = before != nullptr ? before->find_pointer(pointer_to("", *id)) : nullptr;
    if (definition == nullptr) {
      definition = &added.emplace(*id, Json::object()).first->second;
      if (const std::string_view doubt = why_not_a_definition(section, *id, table.has_only_id(row)); !doubt.empty()) {
        report_.warnings.add(table.sheet(), table.id_cell(row), fmt::format("{}, start it with #", doubt), pointer);
      }
    }
    origin->second.moves = table.apply(row, pointer, *definition, values_);
  }

  Json& ruleset_;
  Allowance values_;
  Report& report_;
  std::deque<Table> tables_;
  /// By the definition's pointer.
  std::map<std::string, Origin> origins_;
};

void check_merged(const Json& ruleset, const Merger& merger, Report& report) {
  Faults faults;
  const auto compiled = read_ruleset(Input{ruleset, faults});
  // A cell that could not be read has set nothing, and the check would only say that it is missing.
  const std::set<std::string> reported = report.errors.places();
  for (Fault& fault : faults.list()) {
    Finding finding = merger.locate(std::move(fault));
    if (!reported.contains(finding.place())) report.errors.add(std::move(finding));
  }
  if (!report.errors.empty()) return;
  for (Fault& warning : ruleset_warnings(*compiled)) report.warnings.add(merger.locate(std::move(warning)));
}

}  // namespace

Imported import_tables(Json ruleset, std::span<const TableFile> files, const ImportSettings& settings) {
  ruleset.drop_nulls();
  Report report;
  const std::vector<Source> sources = read_sources(files, settings, report);
  // Without one of the tables, the check would report every use of what it defines.
  const bool all_read = report.errors.empty();
  Merger merger{ruleset, settings.limits, report};
  const auto merge = [&](std::string_view section) { return merger.merge(section, sources); };
  const bool all_merged = !ruleset.is_object() || std::ranges::all_of(Shape::sections(), merge);
  if (all_read && all_merged) check_merged(ruleset, merger, report);
  return {std::move(ruleset), report.errors.list(), report.warnings.list()};
}

}  // namespace riposte::tables
