#include <fmt/format.h>
#include <fmt/ranges.h>

#include "resolver/json/indent.hpp"
#include "resolver/json/writer.hpp"
#include "tools/generate/model.hpp"

namespace riposte::generate {
namespace {

Json schema_of(const Definition& definition) {
  if (!definition.alias.empty()) return Json::parse(definition.alias);
  const std::string unread = "For people. It is not read.";
  std::vector<Property> all = definition.properties;
  all.push_back({"description", {R"({"type": "string"})"}, unread});
  if (definition.labelled) {
    all.push_back({"name", {R"({"type": "string"})"}, unread});
    all.push_back(
        {"tags", {R"({"type": "array", "items": {"$ref": "#/$defs/id"}})"}, "For `has_tag` and `remove_buff`."});
    all.push_back({"meta", {"{}"}, "Any JSON, for the client. It is kept and never read."});
  }
  Json properties = Json::object();
  Json required = Json::array();
  for (const Property& property : all) {
    const std::string& shape = property.shape.schema;
    Json& schema = properties.set(property.key, Json::parse(property.required ? shape : or_null(shape)));
    if (!property.doc.empty()) schema.set("description", Json::string(property.doc));
    if (property.required) required.push_back(Json::string(property.key));
  }
  Json schema = Json::parse(R"({"type": "object", "additionalProperties": false})");
  schema.set("description", Json::string(definition.doc));
  schema.set("properties", std::move(properties));
  if (!required.children().empty()) schema.set("required", std::move(required));
  return schema;
}

}  // namespace

std::string json_list(const std::vector<std::string_view>& names) {
  return fmt::format(R"(["{}"])", fmt::join(names, R"(",")"));
}

std::string schema_text(const Model& model) {
  Json root = schema_of(model.front());
  root.set("$schema", Json::string("https://json-schema.org/draft/2020-12/schema"));
  root.set("title", Json::string("Riposte " + model.front().name));
  Json& definitions = root.set("$defs", Json::object());
  for (const Definition& definition : model) {
    if (&definition != &model.front()) definitions.set(definition.name, schema_of(definition));
  }
  return indented(root);
}

}  // namespace riposte::generate
