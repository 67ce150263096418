#include "tools/generate/event_schema.hpp"

#include <fmt/format.h>

#include "resolver/json/indent.hpp"
#include "resolver/log/event_types.hpp"
#include "resolver/log/result.hpp"
#include "tools/generate/model.hpp"

namespace riposte::generate {
namespace {

using Kind = EventField::Kind;

constexpr std::string_view kShared = R"({
  "cell": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
  "amounts": {"type": "object", "additionalProperties": {"type": "number"}},
  "breakdown": {"type": "array", "items": {"type": "object", "additionalProperties": false,
    "required": ["name", "amount"], "properties": {"name": {"type": "string"}, "amount": {"type": "number"}}}}})";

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
    if (!doc.empty()) schema.set("description", Json::string(doc));
    schema.set("properties", properties_);
    schema.set("required", required_);
    return schema;
  }

 private:
  Json properties_ = Json::object();
  Json required_ = Json::array();
};

/// The schema of what a view's `describe` gives.
class ViewSchema {
 public:
  template <class View>
  static Json object(std::string_view doc = "") {
    ViewSchema schema;
    View{}.describe(schema);
    return schema.keys_.finish(doc);
  }

  void always(std::string_view key, const auto& value) { keys_.add(key, Json::parse(of(value)), true); }
  void when(bool /*shown*/, std::string_view key, const auto& value) { keys_.add(key, Json::parse(of(value)), false); }

 private:
  template <class View>
  static std::string of(const View& /*view*/) {
    return object<View>().dump();
  }
  static std::string of(const BuffView& /*buff*/) { return R"({"$ref": "#/$defs/buff_state"})"; }
  static std::string of(Symbol /*name*/) { return R"({"type": "string"})"; }
  static std::string of(UnitId /*unit*/) { return of(Symbol{}); }
  static std::string of(std::int32_t /*count*/) { return R"({"type": "integer"})"; }
  static std::string of(InstanceId /*instance*/) { return of(0); }
  static std::string of(Fixed /*hp*/) { return of(0); }
  static std::string of(GridCell /*cell*/) { return R"({"$ref": "#/$defs/cell"})"; }
  static std::string of(std::true_type /*flag*/) { return R"({"const": true})"; }
  template <class Text>
  static std::string of(const OneOf<Text>& word) {
    return fmt::format(R"({{"enum": {}}})", json_list({word.words.begin(), word.words.end()}));
  }
  template <class Item, class Member>
  static std::string of(const ArrayOf<Item, Member>& array) {
    return fmt::format(R"({{"type": "array", "items": {}}})", of(std::invoke(array.member, Item{})));
  }
  template <class Item>
  static std::string of(const ByName<Item, Fixed Item::*>& /*amounts*/) {
    return R"({"$ref": "#/$defs/amounts"})";
  }
  template <class Item>
  static std::string of(const ByName<Item, std::identity>& /*items*/) {
    return fmt::format(R"({{"type": "object", "additionalProperties": {}}})", of(Item{}));
  }

  ObjectSchema keys_;
};

std::string schema_of(const EventField& field) {
  switch (field.kind) {
    case Kind::kCell: return R"({"$ref": "#/$defs/cell"})";
    case Kind::kCells: return R"({"type": "array", "items": {"$ref": "#/$defs/cell"}})";
    case Kind::kFlag: return R"({"const": true})";
    case Kind::kNumber: return R"({"type": "number"})";
    case Kind::kNumbers: return R"({"type": "array", "items": {"type": "number"}})";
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

Json event_schema() {
  Json definitions = Json::parse(kShared);
  definitions.set("buff_state", ViewSchema::object<BuffView>("A buff as a unit bears it."));
  definitions.set("unit_state", ViewSchema::object<UnitView>("A unit as it joins the battle."));
  definitions.set("unit_result", ViewSchema::object<UnitResult>("A unit as the battle ends."));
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
  return root;
}

std::string event_schema_text() { return indented(event_schema()); }

}  // namespace riposte::generate
