#include "service/spreadsheets/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "resolver/core/text.hpp"
#include "resolver/read/ruleset_reader.hpp"
#include "service/spreadsheets/table.hpp"

namespace riposte::tables {
namespace {

class Merger {
 public:
  Merger(Json& ruleset, const ImportLimits& limits, Report& report)
      : ruleset_(ruleset), work_(limits), values_(limits), report_(report) {}

  /// Says whether every table could be read, within the limits.
  bool merge(std::span<const Source> sources) {
    try {
      for (const std::string_view section : Shape::sections()) merge_section(section, sources);
    } catch (const TooLarge& error) {
      report_.errors.add(*current_, "", error.what());
      return false;
    }
    return std::ranges::all_of(tables_, &Table::fits);
  }

  /// A fault of the merged ruleset, at the cell that it came from.
  Finding locate(Fault fault) const {
    const std::string_view pointer = fault.pointer;
    const std::size_t id_start = pointer.find('/', 1);
    const std::string_view start =
        pointer.substr(0, id_start == std::string_view::npos ? 0 : pointer.find('/', id_start + 1));
    const auto found = entries_.find(std::string(start));
    if (found == entries_.end()) return {std::move(fault)};
    const Place place = found->second.place_of(pointer.substr(start.size()));
    return {std::move(fault), place.sheet->file, place.sheet->name, cell_name(place.row, place.column)};
  }

 private:
  /// A definition, and the rows that give it something.
  struct Entry {
    std::vector<std::pair<const Table*, std::vector<const Row*>>> parts;
    Definition definition;

    Place place_of(std::string_view pointer) const {
      const Table* table = parts.front().first;
      const Row* row = parts.front().second.front();
      if (const Place* holder = definition.holder_of(pointer)) return *holder;
      if (const auto own = table->own_cell(*row, pointer)) return *own;
      const Place* neighbour = definition.neighbour_of(pointer);
      return neighbour != nullptr ? *neighbour : table->id_place(*row);
    }
  };

  void merge_section(std::string_view section, std::span<const Source> sources) {
    const Json* before = ruleset_.find(section);
    // The ruleset's own check reports a section that is no object.
    if (before != nullptr && !before->is_object()) return;
    std::map<std::string, Entry*> by_id;
    for (const Source& source : sources) {
      if (source.section == section) add_rows(source, before, by_id);
    }
    if (by_id.empty()) return;
    // An object's members are sorted, so adding them in any other order takes quadratic time.
    std::map<std::string, Json> definitions;
    for (const auto& [id, entry] : by_id) {
      const std::string pointer = pointer_to(pointer_to("", section), id);
      std::vector<Assignment> assignments;
      std::uint32_t earlier = 0;
      for (const auto& [table, rows] : entry->parts) {
        current_ = &table->sheet();
        table->reader().read(rows, earlier, pointer, assignments, values_, work_);
        earlier += rows.size();
      }
      entry->definition = build_definition(before != nullptr ? before->find(id) : nullptr, std::move(assignments),
                                           pointer, report_.errors, values_);
      definitions.emplace(id, std::exchange(entry->definition.value, {}));
    }
    for (const Json& definition : before != nullptr ? before->children() : std::span<const Json>{}) {
      definitions.try_emplace(definition.key(), definition);
    }
    Json& merged = ruleset_.set(section, Json::object());
    for (auto& [id, definition] : definitions) merged.set(id, std::move(definition));
  }

  void add_rows(const Source& source, const Json* before, std::map<std::string, Entry*>& by_id) {
    current_ = source.sheet.get();
    const Table& table = tables_.emplace_back(source, ruleset_, report_, work_);
    if (!table.fits()) return;
    for (const Record& record : table.records(work_)) {
      const std::string pointer = pointer_to(pointer_to("", source.section), record.id);
      if (!by_id.contains(record.id)) {
        const bool is_new = before == nullptr || before->find(record.id) == nullptr;
        if (is_new && !table.admits(record, pointer)) continue;
        values_.spend(1, record.id.size());
        by_id[record.id] = &entries_[pointer];
      }
      auto& parts = by_id[record.id]->parts;
      const bool is_same_table = !parts.empty() && parts.back().first == &table;
      // A map may join tables by id. Those that have none come first.
      if (!parts.empty() && (table.map().is_plain() || (is_same_table && !table.spans_rows()))) {
        const std::string first = name_from(table.sheet(), parts.back().first->id_place(*parts.back().second.front()));
        report_.errors.add(table.id_place(*record.row),
                           fmt::format("duplicate id {}; the first is at {}", quote(record.id), first), pointer);
        continue;
      }
      if (!is_same_table) parts.emplace_back().first = &table;
      parts.back().second.push_back(record.row);
    }
  }

  Json& ruleset_;
  Allowance work_;
  Allowance values_;
  Report& report_;
  std::deque<Table> tables_;
  /// By the definition's pointer.
  std::map<std::string, Entry> entries_;
  const Sheet* current_ = nullptr;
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

Imported import_tables(Json ruleset, std::span<const TableFile> files, std::span<const TableMap> map,
                       const ImportSettings& settings) {
  ruleset.drop_nulls();
  Report report;
  const std::vector<Source> sources = read_sources(files, map, settings, report);
  // Without one of the tables, the check would report every use of what it defines.
  const bool all_read = report.errors.empty();
  Merger merger{ruleset, settings.limits, report};
  const bool all_merged = !ruleset.is_object() || merger.merge(sources);
  if (all_read && all_merged) check_merged(ruleset, merger, report);
  return {std::move(ruleset), report.errors.list(), report.warnings.list()};
}

}  // namespace riposte::tables
