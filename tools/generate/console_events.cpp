#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "resolver/log/event_types.hpp"
#include "tools/generate/event_schema.hpp"

namespace riposte::generate {
namespace {

bool requires_key(const Json& schema, std::string_view key) {
  return std::ranges::count(schema.at("required").children(), key, &Json::text) > 0;
}

/// The TypeScript for a part of the event schema.
std::string type_of(const Json& schema) {
  static const std::map<std::string, std::string> named{{"#/$defs/cell", "Cell"},
                                                        {"#/$defs/amounts", "Amounts"},
                                                        {"#/$defs/breakdown", "Breakdown"},
                                                        {"#/$defs/buff_state", "BuffView"},
                                                        {"#/$defs/unit_state", "UnitView"}};
  if (const Json* reference = schema.find("$ref")) return named.at(reference->text());
  if (const Json* only = schema.find("const")) return only->dump();
  std::string text;
  if (const Json* words = schema.find("enum")) {
    for (const Json& word : words->children()) text += (text.empty() ? "" : " | ") + word.dump();
    return text;
  }
  if (const Json* items = schema.find("items")) return type_of(*items) + "[]";
  if (const Json* properties = schema.find("properties")) {
    for (const Json& each : properties->children()) {
      text += fmt::format("{}{}{}: {}", text.empty() ? "" : ", ", each.key(),
                          requires_key(schema, each.key()) ? "" : "?", type_of(each));
    }
    return '{' + text + '}';
  }
  if (const Json* values = schema.find("additionalProperties")) return "Record<string, " + type_of(*values) + '>';
  return schema.at("type").text() == "string" ? "string" : "number";
}

std::string property_line(std::string_view key, std::string_view type, bool required) {
  return fmt::format(" * @property {{{}}} {}\n", type, required ? std::string(key) : fmt::format("[{}]", key));
}

std::string object_typedef(std::string_view name, const Json& schema) {
  std::string text = fmt::format("/**\n * @typedef {{object}} {}\n", name);
  for (const Json& each : schema.at("properties").children())
    text += property_line(each.key(), type_of(each), requires_key(schema, each.key()));
  return text + " */\n";
}

/// One type with the fields of all, so that the console need not narrow an event before it reads one.
std::string event_typedef(const Json& definitions) {
  struct Merged {
    std::string type;
    bool required = true;
  };
  std::map<std::string, Merged> fields{{"cause", {"number", false}}, {"type", {"string"}}};
  for (const Json& schema : definitions.children()) {
    if (!schema.key().ends_with("_event")) continue;
    for (const Json& each : schema.at("properties").children()) {
      Merged& field = fields.try_emplace(each.key(), Merged{type_of(each)}).first->second;
      // Only lists of words differ from type to type.
      if (field.type != type_of(each)) field.type = "string";
      // Only a projectile may lack its target.
      field.required &= requires_key(schema, each.key()) || each.key() == "target";
    }
  }
  std::string text = "/**\n * An event. Which fields it has follows from its type.\n * @typedef {object} BattleEvent\n";
  for (const auto& [key, field] : fields) text += property_line(key, field.type, field.required);
  return text + " */\n";
}

std::string without_details(std::string sentence) {
  for (std::size_t at = 0; (at = sentence.find('<')) != std::string::npos;)
    sentence.erase(at, sentence.find('>', at) + 1 - at);
  return sentence;
}

}  // namespace

std::string console_events_text() {
  const Json schema = event_schema();
  const Json& definitions = schema.at("$defs");
  std::string text = "// Generated from resolver/log/ by the target `generate`.\n\n";
  text += "/** @typedef {[number, number]} Cell */\n";
  text += fmt::format("/** @typedef {{{}}} Amounts */\n", type_of(definitions.at("amounts")));
  text += fmt::format("/** @typedef {{{}}} Breakdown */\n\n", type_of(definitions.at("breakdown")));
  text += object_typedef("BuffView", definitions.at("buff_state")) + '\n';
  text += object_typedef("UnitView", definitions.at("unit_state")) + '\n';
  text += event_typedef(definitions) + "\n/** @type {Record<string, string>} */\nexport const SENTENCES = {\n";
  for (const EventSpec& spec : event_specs()) {
    if (!spec.logged) continue;
    text += fmt::format("  {}: {},\n", spec.name, Json::string(without_details(std::string(spec.sentence))).dump());
  }
  return text + "};\n";
}

}  // namespace riposte::generate
