#include <fmt/format.h>

#include "resolver/json/indent.hpp"
#include "resolver/log/event_types.hpp"
#include "tools/generate/model.hpp"

namespace riposte::generate {
namespace {

using Kind = EventField::Kind;

constexpr std::string_view kShared = R"({
  "cell": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
  "amounts": {"type": "object", "additionalProperties": {"type": "number"}},
  "breakdown": {"type": "array", "items": {"type": "object", "additionalProperties": false,
    "required": ["name", "amount"], "properties": {"name": {"type": "string"}, "amount": {"type": "number"}}}},
  "buff_state": {"type": "object", "additionalProperties": false, "required": ["buff", "instance", "stacks"],
    "properties": {"buff": {"type": "string"}, "instance": {"type": "integer"}, "stacks": {"type": "integer"},
      "passive": {"const": true}, "duration": {"$ref": "#/$defs/amounts"}, "shield": {"type": "integer"},
      "covers": {"enum": ["team", "enemies", "all"]}}}})";

constexpr std::string_view kCondition = R"({
  "id": {"type": "string"}, "side": {"enum": ["party", "enemy"]}, "hp": {"type": "integer"},
  "max_hp": {"type": "integer"}, "resources": {"$ref": "#/$defs/amounts"},
  "buffs": {"type": "array", "items": {"$ref": "#/$defs/buff_state"}}})";
constexpr std::string_view kOptionalCondition = R"({
  "template": {"type": "string"}, "place": {"enum": ["bench", "gone"]}, "owner": {"type": "string"},
  "at": {"$ref": "#/$defs/cell"}, "variables": {"$ref": "#/$defs/amounts"}})";
constexpr std::string_view kOptionalView = R"({
  "row": {"type": "integer"}, "slot": {"type": "integer"},
  "skill_states": {"type": "object", "additionalProperties": {"$ref": "#/$defs/amounts"}}})";

constexpr std::string_view kView = R"({
  "level": {"type": "integer"}, "attributes": {"$ref": "#/$defs/amounts"}, "resource_max": {"$ref": "#/$defs/amounts"},
  "skills": {"type": "array", "items": {"type": "string"}}})";

constexpr std::string_view kTally = R"({
  "damage_dealt": {"type": "integer"}, "damage_taken": {"type": "integer"}, "healing_done": {"type": "integer"},
  "kills": {"type": "integer"}})";

class ObjectSchema {
 public:
  void add(std::string_view key, Json schema, bool required) {
    properties_.set(key, std::move(schema));
    if (required) required_.push_back(Json::string(key));
  }
  void add_all(std::string_view members, bool required) {
    const Json parsed = Json::parse(members);
    for (const Json& member : parsed.children()) add(member.key(), member, required);
  }

  Json finish(std::string_view doc) const {
    Json schema = Json::parse(R"({"type": "object", "additionalProperties": false})");
    schema.set("description", Json::string(doc));
    schema.set("properties", properties_);
    schema.set("required", required_);
    return schema;
  }

 private:
  Json properties_ = Json::object();
  Json required_ = Json::array();
};

Json unit_schema(std::string_view more, std::string_view optional, std::string_view doc) {
  ObjectSchema unit;
  unit.add_all(kCondition, true);
  unit.add_all(kOptionalCondition, false);
  unit.add_all(more, true);
  unit.add_all(optional, false);
  return unit.finish(doc);
}

std::string schema_of(const EventField& field) {
  switch (field.kind) {
    case Kind::kCell: return R"({"$ref": "#/$defs/cell"})";
    case Kind::kCells: return R"({"type": "array", "items": {"$ref": "#/$defs/cell"}})";
    case Kind::kFlag: return R"({"const": true})";
    case Kind::kNumber: return R"({"type": "number"})";
    case Kind::kUnits: return R"({"type": "array", "items": {"type": "string"}})";
    case Kind::kBreakdown: return R"({"$ref": "#/$defs/breakdown"})";
    case Kind::kAmounts: return R"({"$ref": "#/$defs/amounts"})";
    case Kind::kViews: return R"({"type": "array", "items": {"$ref": "#/$defs/unit_state"}})";
    default:
      return field.words.empty() ? R"({"type": "string"})" : fmt::format(R"({{"enum": {}}})", json_list(field.words));
  }
}

Json schema_of(const EventSpec& spec) {
  ObjectSchema event;
  event.add_all(R"({"seq": {"type": "integer"}, "round": {"type": "integer"}})", true);
  event.add("type", Json::parse(fmt::format(R"({{"const": "{}"}})", spec.name)), true);
  if (spec.type != EventType::kBattleStart) event.add_all(R"({"cause": {"type": "integer"}})", true);
  event.add_all(R"({"depth": {"type": "integer"}})", false);
  for (const EventField& field : spec.fields) event.add(field.name, Json::parse(schema_of(field)), !field.optional);
  return event.finish(spec.doc);
}

}  // namespace

std::string event_schema_text() {
  Json definitions = Json::parse(kShared);
  definitions.set("unit_state", unit_schema(kView, kOptionalView, "A unit as it joins the battle."));
  definitions.set("unit_result", unit_schema(kTally, "{}", "A unit as the battle ends."));
  Json cases = Json::array();
  for (const EventSpec& spec : event_specs()) {
    if (!spec.logged) continue;
    definitions.set(fmt::format("{}_event", spec.name), schema_of(spec));
    cases.push_back(Json::parse(fmt::format(R"({{"$ref": "#/$defs/{}_event"}})", spec.name)));
  }
  Json root = Json::parse(R"({"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Riposte event",
    "description": "One event of a battle's log. Later releases may add types and fields."})");
  root.set("$defs", std::move(definitions));
  root.set("anyOf", std::move(cases));
  return indented(root);
}

}  // namespace riposte::generate
