#include "service/search/result_tables.hpp"

#include <array>

#include "resolver/json/json.hpp"
#include "resolver/log/event_types.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"

namespace riposte {
namespace {

using Kind = EventField::Kind;

/// What every event has. They come first.
enum CommonColumn : std::uint8_t { kSeq, kRound, kType, kCause, kDepth };

std::vector<std::string> event_columns() {
  // The fields that are read most are named here, to keep their place when types are added.
  std::vector<std::string> columns{"seq",    "round",  "type",  "cause", "depth",
                                   "source", "target", "skill", "buff",  "amount"};
  for (const EventSpec& spec : event_specs()) {
    for (const EventField& field : spec.fields) {
      if (std::ranges::count(columns, field.name) == 0) columns.emplace_back(field.name);
    }
  }
  return columns;
}

/// Null where the type has no such field.
const EventField* field_at(EventType type, std::size_t column) {
  static const auto fields = [] {
    IdVector<EventType, std::vector<const EventField*>> by_type(event_specs().size());
    for (const EventSpec& spec : event_specs()) {
      for (const std::string& name : events_table().columns) by_type[spec.type].push_back(spec.find(name));
    }
    return by_type;
  }();
  return fields[type][column];
}

Cell unit_cell(const Log& log, UnitId unit) { return unit == UnitId::kNone ? Cell{} : Cell{log.unit_ids[unit]}; }

Cell written_cell(const Log& log, Seq seq, std::string_view name) {
  JsonWriter out;
  write_event(out, log, seq);
  const Json event = Json::parse(out.take());
  const Json& value = event.at(name);
  if (value.is_boolean()) return std::int64_t{value.text() == "true" ? 1 : 0};
  return value.is_string() ? value.text() : value.dump();
}

Cell event_cell(const Result& result, std::size_t row, std::size_t column) {
  const Log& log = result.log;
  const Event& event = log.events[row];
  switch (column) {
    case kSeq: return static_cast<std::int64_t>(row);
    case kRound: return std::int64_t{event.round};
    case kType: return std::string(spec_of(event.type).name);
    case kCause: return row == 0 ? Cell{} : Cell{std::int64_t{event.cause}};
    case kDepth: return std::int64_t{event.depth};
    default: break;
  }
  const EventField* field = field_at(event.type, column);
  if (field == nullptr || !is_shown(*field, event)) return {};
  switch (field->kind) {
    case Kind::kSource: return unit_cell(log, event.source);
    case Kind::kTarget: return unit_cell(log, event.target);
    case Kind::kName: return log.names[event.names[field->slot]];
    case Kind::kNumber: return event.numbers[field->slot];
    default: return written_cell(log, row, field->name);
  }
}

struct UnitColumn {
  std::string_view name;
  Cell (*read)(const Log& log, const UnitResult& unit);
};

constexpr std::array<UnitColumn, 10> kUnitColumns{{
    {"id", [](auto& log, auto& unit) { return unit_cell(log, unit.state.unit); }},
    {"side", [](auto&, auto& unit) -> Cell { return std::string(name_of(unit.state.side)); }},
    {"template",
     [](auto& log, auto& unit) {
       return unit.state.template_id == Symbol::kNone ? Cell{} : Cell{log.names[unit.state.template_id]};
     }},
    {"level", [](auto&, auto& unit) -> Cell { return std::int64_t{unit.state.level}; }},
    {"hp", [](auto&, auto& unit) -> Cell { return unit.state.hp; }},
    {"max_hp", [](auto&, auto& unit) -> Cell { return unit.state.max_hp; }},
    {"damage_dealt", [](auto&, auto& unit) -> Cell { return unit.tally.damage_dealt; }},
    {"damage_taken", [](auto&, auto& unit) -> Cell { return unit.tally.damage_taken; }},
    {"healing_done", [](auto&, auto& unit) -> Cell { return unit.tally.healing_done; }},
    {"kills", [](auto&, auto& unit) -> Cell { return std::int64_t{unit.tally.kills}; }},
}};

std::vector<std::string> unit_columns() {
  std::vector<std::string> names;
  names.reserve(kUnitColumns.size());
  for (const UnitColumn& column : kUnitColumns) names.emplace_back(column.name);
  return names;
}

}  // namespace

const ResultTable& events_table() {
  static const ResultTable table{.name = "events",
                                 .columns = event_columns(),
                                 .decode = decode_result,
                                 .size = [](const Result& result) { return result.log.events.size(); },
                                 .cell = event_cell};
  return table;
}

const ResultTable& units_table() {
  static const ResultTable table{
      .name = "units",
      .columns = unit_columns(),
      .decode = decode_summary,
      .size = [](const Result& result) { return result.units.size(); },
      .cell = [](const Result& result, std::size_t row,
                 std::size_t column) { return kUnitColumns[column].read(result.log, result.units[row]); }};
  return table;
}

}  // namespace riposte
