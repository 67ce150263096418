#include "service/spreadsheets/shape.hpp"

#include <algorithm>

#include "service/base/embedded.hpp"

namespace riposte::tables {
namespace {

/// JSON may have null for an optional key and a number for an id, where a sheet has an empty cell and text.
Json in_usual_forms(Json schema) {
  if (const Json* second = schema.find_pointer("/anyOf/1/type"); second != nullptr && second->text() == "null") {
    schema.assign(*schema.find_pointer("/anyOf/0"));
  }
  if (const Json* usual = schema.find_pointer("/type/0")) schema.set("type", *usual);
  std::vector<Json> children = schema.take_children();
  for (Json& child : children) child = in_usual_forms(std::move(child));
  if (schema.is_object()) {
    schema.set_members(std::move(children));
  } else {
    for (Json& child : children) schema.push_back(std::move(child));
  }
  return schema;
}

const Json& ruleset_schema() {
  static const Json schema = in_usual_forms(
      Json::parse(std::ranges::find(embedded_files(), "schema/ruleset.schema.json", &EmbeddedFile::path)->content));
  return schema;
}

std::span<const Json> children_at(const Json& schema, std::string_view key) {
  const Json* member = schema.find(key);
  return member == nullptr ? std::span<const Json>{} : member->children();
}

}  // namespace

const std::vector<std::string_view>& Shape::sections() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> found{"attributes", "resources", "variables"};
    for (const Json& part : children_at(ruleset_schema(), "properties")) {
      if (part.find("propertyNames") != nullptr && std::ranges::count(found, part.key()) == 0) {
        found.emplace_back(part.key());
      }
    }
    return found;
  }();
  return names;
}

Shape Shape::entry_of(std::string_view section) {
  Shape shape;
  shape.add(ruleset_schema().at("properties").at(section).at("additionalProperties"));
  return shape;
}

void Shape::add(const Json& schema) {
  if (!schema.is_object() || std::ranges::count(schemas_, &schema) > 0) return;
  if (const Json* reference = schema.find("$ref")) {
    return add(*ruleset_schema().find_pointer(std::string_view{reference->text()}.substr(1)));
  }
  if (const Json* options = schema.find("anyOf")) {
    for (const Json& option : options->children()) add(option);
    return;
  }
  schemas_.push_back(&schema);
  for (const Json& rule : children_at(schema, "allOf")) add(rule.at("then"));
  const Json* type_name = schema.find("type");
  if (type_name == nullptr && schema.find("enum") == nullptr) {
    number = boolean = text = list = object = own_keys = may_be_id = anything = true;
    return;
  }
  const std::string_view type = type_name == nullptr ? std::string_view{"string"} : type_name->text();
  number |= type == "number" || type == "integer";
  boolean |= type == "boolean";
  text |= type == "string";
  prose |= type == "string" && (schema.key() == "name" || schema.key() == "description");
  list |= type == "array";
  object |= type == "object";
  own_keys |= schema.find("propertyNames") != nullptr;
}

Shape Shape::member(std::string_view key) const {
  if (anything) return *this;
  Shape shape;
  for (const Json* schema : schemas_) {
    const Json* properties = schema->find("properties");
    const Json* found = properties != nullptr ? properties->find(key) : schema->find("additionalProperties");
    if (found != nullptr) shape.add(*found);
    shape.may_be_id |= schema->key() == "arguments";
  }
  return shape;
}

Shape Shape::item() const {
  if (anything) return *this;
  Shape shape;
  for (const Json* schema : schemas_) {
    if (const Json* items = schema->find("items")) shape.add(*items);
  }
  return shape;
}

std::vector<std::string_view> Shape::keys() const {
  std::vector<std::string_view> names;
  for (const Json* schema : schemas_) {
    for (const Json& property : children_at(*schema, "properties")) names.emplace_back(property.key());
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

}  // namespace riposte::tables
