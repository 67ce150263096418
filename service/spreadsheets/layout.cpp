#include "service/spreadsheets/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"

namespace riposte::tables {
namespace {

/// A column that an entry of `columns` applies to.
struct Claim {
  std::uint32_t column = 0;
  const ColumnMap* map = nullptr;
  /// What its pattern's wildcard stands for, if it has one.
  std::string_view match;
  /// How many columns before it have the same map and match.
  std::uint32_t occurrence = 0;
};

class LayoutReader {
 public:
  LayoutReader(const Sheet& sheet, const Header& header, const TableMap& map, const Shape& entry, const Json& ruleset,
               Report& report, Allowance& work)
      : sheet_(sheet),
        header_(header),
        map_(map),
        entry_(entry),
        ruleset_(ruleset),
        errors_(report.errors),
        work_(work) {}

  std::optional<Layout> read() && {
    const std::size_t earlier = errors_.count();
    attempt(map_.id_pointer, [&] { layout_.id = bind(map_.id); });
    const bool has_id = errors_.count() == earlier;
    for (const RowFilter& filter : map_.where) {
      attempt(filter.pointer, [&] { layout_.filters.emplace_back(only_column(filter.heading), &filter); });
    }
    for (const Claim& claim : claims()) add_column(claim);
    gather_repeated_columns();
    for (const FixedValue& fixed : map_.set) attempt(fixed.pointer, [&] { add_fixture(fixed); });
    // Without a map, the other columns are still worth reading, so that all faults come at once.
    if (!has_id || (!map_.is_plain() && errors_.count() > earlier)) return std::nullopt;
    layout_.key = key_.value_or(layout_.columns.empty() ? 0 : layout_.columns.begin()->first);
    return std::move(layout_);
  }

 private:
  void attempt(const std::string& pointer, const auto& step) {
    try {
      // Each fault costs a search for the likely name, and no more would be listed.
      if (!errors_.is_full()) step();
    } catch (const Unreadable& error) {
      if (error.cell().empty()) return errors_.add_in_map(pointer, error.what());
      errors_.add(sheet_, error.cell(), error.what());
    }
  }

  /// Empty for a column that has none.
  const Heading& heading_at(std::uint32_t column) const {
    static const Heading none;
    const auto found = header_.headings().find(column);
    return found == header_.headings().end() ? none : found->second;
  }
  std::string heading_cell(std::uint32_t column) const { return cell_name(heading_at(column).row, column); }

  Unreadable duplicate(std::uint32_t column, std::uint32_t first) const {
    return Unreadable{
        fmt::format("duplicate column {}; the first is at {}", quote(heading_at(column).name), heading_cell(first)),
        heading_cell(column)};
  }

  std::vector<std::uint32_t> find(std::string_view name) {
    std::vector<std::uint32_t> columns = header_.find(name);
    if (columns.size() > 1) work_.spend(columns.size(), 0);
    return columns;
  }

  std::uint32_t only_column(std::string_view name) {
    const std::vector<std::uint32_t> columns = find(name);
    if (columns.empty()) throw Unreadable(header_.why_missing(name));
    for (const std::uint32_t other : std::span{columns}.subspan(1)) {
      if (!heading_at(other).continues) throw duplicate(other, columns.front());
    }
    return columns.front();
  }

  /// A heading as it is comes before a pattern, and a longer pattern before a shorter one.
  std::vector<Claim> claims() {
    std::vector<Claim> found;
    std::vector<const ColumnMap*> patterns;
    for (const ColumnMap& column : map_.columns) {
      const auto named = column.heading == "*" ? std::vector<std::uint32_t>{} : find(column.heading);
      if (named.empty()) patterns.push_back(&column);
      for (std::uint32_t i = 0; i < named.size(); ++i) {
        found.push_back({.column = named[i], .map = &column, .occurrence = i});
        layout_.maps.emplace(named[i], &column);
      }
    }
    std::ranges::stable_sort(patterns, std::greater{}, [](const ColumnMap* column) { return column->heading.size(); });
    for (const ColumnMap* pattern : patterns) attempt(pattern->pointer, [&] { claim_matches(*pattern, found); });
    std::ranges::stable_sort(found, {}, &Claim::column);
    return found;
  }

  void claim_matches(const ColumnMap& pattern, std::vector<Claim>& found) {
    const bool takes_the_rest = pattern.heading == "*";
    std::set<std::uint32_t> used;
    for (const std::string_view name : takes_the_rest ? map_.headings_used() : std::vector<std::string_view>{}) {
      for (const std::uint32_t column : find(name)) used.insert(column);
    }
    if (!takes_the_rest) work_.spend(header_.headings().size(), 0);
    std::map<std::string_view, std::uint32_t> seen;
    for (const auto& [column, heading] : header_.headings()) {
      const auto match = match_heading(pattern.heading, heading.name);
      if (!match || used.contains(column) || (takes_the_rest && heading.name.starts_with('#'))) continue;
      if (layout_.maps.emplace(column, &pattern).second) found.push_back({column, &pattern, *match, seen[*match]++});
    }
    if (seen.empty() && !takes_the_rest) throw Unreadable(header_.why_missing(pattern.heading));
  }

  /// Finds its cells' columns, after it has put the claim's match for each wildcard.
  Phrase bind(Phrase phrase, const Claim& claim = {}) {
    for (Piece& piece : phrase) {
      const char wildcard = claim.match.empty() ? '\0' : wildcard_of(claim.map->heading);
      if (const std::size_t at = piece.text.find(wildcard); !claim.match.empty() && at != std::string::npos) {
        piece.text.replace(at, 1, claim.match);
        used_match_ = true;
      }
      work_.spend(piece.is_cell ? 1 : 0, piece.text.size());
      if (!piece.is_cell) continue;
      piece.column = only_column(piece.text);
      if (!key_) key_ = piece.column;
    }
    return phrase;
  }

  /// Where the path is only `*`, the heading is a path in its own right.
  MappedPath bind_path(const MappedPath& path, const Claim& claim) {
    MappedPath bound;
    if (is_heading(path, claim)) {
      for (const std::string_view part : split(claim.match, '.')) {
        bound.push_back({Piece{std::string(without_blanks(part))}});
        if (bound.size() > kMostSteps) break;
      }
      used_match_ = true;
    } else {
      for (const Phrase& part : path) bound.push_back(bind(part, claim));
    }
    return bound;
  }

  static bool is_heading(const MappedPath& path, const Claim& claim) {
    return !claim.match.empty() && path.size() == 1 && path[0].size() == 1 && !path[0][0].is_cell &&
           path[0][0].text == "*";
  }

  Target target_of(const MappedPath& path, const Claim& claim = {}) {
    used_match_ = false;
    const MappedPath parts = bind_path(path, claim);
    if (!map_.is_plain()) work_.spend(1 + parts.size() / 4, 0);
    Target target{.start = {.shape = entry_},
                  .rest = {std::ranges::find_if(parts, has_cells), parts.end()},
                  .adds_items = std::ranges::any_of(parts, &Phrase::empty)};
    target.own_keys = !target.rest.empty() || (used_match_ && !is_heading(path, claim));
    layout_.adds_entries |= target.adds_items || !target.rest.empty();
    for (const Phrase& part : std::span{parts}.first(parts.size() - target.rest.size())) {
      std::string name;
      for (const Piece& piece : part) name += piece.text;
      const bool is_whole = parts.size() == 1 && (entry_.text || entry_.list) && folded(name) == kValueHeading;
      if (part.empty()) {
        target.start.add_item();
      } else if (!is_whole) {
        target.start.add(name, ruleset_);
      }
    }
    return target;
  }

  void add_column(const Claim& claim) {
    if (claim.map->to.empty()) return;
    attempt(claim.map->pointer, [&] {
      const Heading& heading = heading_at(claim.column);
      if (heading.broken) throw Unreadable(heading.name, heading_cell(claim.column));
      try {
        layout_.columns.emplace(claim.column, column_of(claim));
        layout_.value_columns.insert(claim.column);
      } catch (const Unreadable& error) {
        // A merged heading, or one that is repeated, has one fault and not one for each column.
        if (claim.occurrence > 0) return;
        if (!map_.is_plain() && claim.match.empty()) throw;
        const std::string_view remedy = map_.is_plain() ? "a # before its name" : "null for it in the map";
        throw Unreadable(
            fmt::format("unknown column {} ({} leaves it out): {}", quote(heading.name), remedy, error.what()),
            heading_cell(claim.column));
      }
    });
  }

  Column column_of(const Claim& claim) {
    const ColumnMap& map = *claim.map;
    Column column{.map = &map, .occurrence = claim.occurrence};
    std::span<const MappedPath> paths = map.to;
    if (map.split.empty() && paths.size() > 1) {
      if (claim.match.empty() && claim.occurrence == 0 && find(map.heading).size() < paths.size()) {
        throw Unreadable("several paths need 'split', or a heading that covers a column for each");
      }
      paths = paths.subspan(claim.occurrence % paths.size(), 1);
      column.occurrence /= map.to.size();
    }
    for (const MappedPath& path : paths) column.targets.push_back(target_of(path, claim));

    const Target& first = column.targets.front();
    if (!map.split.empty() && paths.size() == 1 && first.rest.empty() && !first.adds_items && !first.start.shape.list) {
      throw Unreadable(
          fmt::format("{} takes a single value, so there is nothing to split", quote(heading_of(first.start.steps))));
    }
    if (!claim.match.empty() && !used_match_) {
      const auto number = parse_integer(claim.match);
      column.group = 1 + (number >= 0 ? *number : groups_.emplace(claim.match, claim.column).first->second);
      column.repeats = !first.adds_items;
    }
    return column;
  }

  /// Columns with the same path make a list. Anything else has one column, or one merged heading.
  void gather_repeated_columns() {
    std::map<std::vector<Step>, std::pair<std::uint32_t, Column*>> by_path;
    for (auto& [place, column] : layout_.columns) {
      const Target& target = column.targets.front();
      if (target.adds_items || !target.rest.empty()) continue;
      const auto [first, is_new] = by_path.try_emplace(target.start.steps, place, &column);
      if (is_new) continue;
      const bool is_merged = heading_at(place).continues;
      if (target.start.shape.list && (is_merged || !map_.is_plain() || !target.start.shape.anything)) {
        column.repeats = first->second.second->repeats = true;
      } else if (!is_merged) {
        const Unreadable error = duplicate(place, first->second.first);
        errors_.add(sheet_, error.cell(), error.what());
        column.targets.clear();
      }
    }
    std::erase_if(layout_.columns, [](const auto& entry) { return entry.second.targets.empty(); });
  }

  void add_fixture(const FixedValue& fixed) {
    Fixture fixture{&fixed, target_of(fixed.to), bind(fixed.phrase)};
    for (const Piece& piece : fixture.phrase) {
      if (piece.is_cell) layout_.value_columns.insert(piece.column);
    }
    if (fixture.target.adds_items) work_.spend(layout_.columns.size(), 0);
    fixture.joins_columns = fixture.target.adds_items && std::ranges::any_of(layout_.columns, [&](const auto& entry) {
                              return shares_list(entry.second.targets.front().start.steps, fixture.target.start.steps);
                            });
    layout_.fixtures.push_back(std::move(fixture));
  }

  const Sheet& sheet_;
  const Header& header_;
  const TableMap& map_;
  const Shape& entry_;
  const Json& ruleset_;
  Findings& errors_;
  Allowance& work_;
  Layout layout_;
  std::optional<std::uint32_t> key_;
  /// The first column with each match.
  std::map<std::string_view, std::uint32_t> groups_;
  /// Whether the last path took its claim's match.
  bool used_match_ = false;
};

}  // namespace

std::optional<Layout> read_layout(const Sheet& sheet, const Header& header, const TableMap& map, const Shape& entry,
                                  const Json& ruleset, Report& report, Allowance& work) {
  return LayoutReader{sheet, header, map, entry, ruleset, report, work}.read();
}

std::size_t steps_to_last_item(std::span<const Step> steps) {
  std::size_t count = steps.size();
  while (count > 0 && (steps[count - 1].index != kNewItem || steps[count - 1].key != kItemMark)) --count;
  return count;
}

bool shares_list(std::span<const Step> steps, std::span<const Step> other) {
  const std::size_t count = steps_to_last_item(other);
  return count > 0 && steps.size() >= count &&
         std::ranges::equal(steps.first(count), other.first(count), {}, &Step::key, &Step::key);
}

}  // namespace riposte::tables
