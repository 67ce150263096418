#include "service/http/openapi.hpp"

#include "resolver/json/faults.hpp"
#include "service/base/embedded.hpp"
#include "service/base/version.hpp"

namespace riposte {
namespace {

constexpr std::string_view kSchemaSuffix = ".schema.json";

/// `schema_name` is that of the JSON Schema file in which the reference stands, if it stands in one.
std::string bundled_reference(std::string_view reference, std::string_view schema_name) {
  constexpr std::string_view kDefinitions = "/$defs/";
  const std::size_t hash = std::min(reference.find('#'), reference.size());
  std::string_view file = reference.substr(0, hash);
  const std::string_view pointer = reference.substr(std::min(hash + 1, reference.size()));
  if (file.ends_with(kSchemaSuffix)) {
    file.remove_suffix(kSchemaSuffix.size());
    schema_name = file.substr(file.rfind('/') + 1);
  }
  if (schema_name.empty()) return std::string("#").append(pointer);
  std::string target = std::string("#/components/schemas/").append(schema_name);
  if (pointer.starts_with(kDefinitions)) return target.append(".").append(pointer.substr(kDefinitions.size()));
  return target.append(pointer);
}

Json with_bundled_references(const Json& value, std::string_view schema_name) {
  if (value.is_string() && value.key() == "$ref") return Json::string(bundled_reference(value.text(), schema_name));
  if (value.children().empty()) return value;
  Json copy = value.is_array() ? Json::array() : Json::object();
  for (const Json& child : value.children()) {
    if (value.is_array()) {
      copy.push_back(with_bundled_references(child, schema_name));
    } else {
      copy.set(child.key(), with_bundled_references(child, schema_name));
    }
  }
  return copy;
}

/// Objects merge and lists join. Any other value may be given only once.
void merge(Json& into, const Json& part, const std::string& pointer) {
  if (into.kind() != part.kind() || (!into.is_object() && !into.is_array())) {
    throw std::logic_error("two files of schema/openapi/ give " + pointer);
  }
  for (const Json& child : part.children()) {
    if (into.is_array()) {
      into.push_back(child);
    } else if (Json* existing = into.find_pointer(pointer_to("", child.key()))) {
      merge(*existing, child, pointer_to(pointer, child.key()));
    } else {
      into.set(child.key(), child);
    }
  }
}

void bundle(Json& schemas, std::string_view name, std::string_view text) {
  Json schema = with_bundled_references(Json::parse(text), name);
  if (const Json* definitions = schema.find("$defs")) {
    for (const Json& definition : definitions->children()) {
      schemas.set(std::string(name) + "." + definition.key(), definition);
    }
  }
  for (const std::string_view key : {"$defs", "$id", "$schema"}) schema.erase(key);
  schemas.set(name, std::move(schema));
}

Json build_document() {
  Json document = Json::object();
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder() == "schema/openapi/") merge(document, with_bundled_references(Json::parse(file.content), ""), "");
  }
  for (const EmbeddedFile& file : embedded_files()) {
    const std::string_view name = file.name();
    if (file.folder() != "schema/" || !name.ends_with(kSchemaSuffix)) continue;
    bundle(*document.find_pointer("/components/schemas"), name.substr(0, name.size() - kSchemaSuffix.size()),
           file.content);
  }
  document.find_pointer("/info")->set("version", Json::string(version()));
  return document;
}

}  // namespace

const Json& openapi_document() {
  static const Json document = build_document();
  return document;
}

const Json& dereferenced(const Json& value) {
  const Json* reference = value.find("$ref");
  if (reference == nullptr) return value;
  const Json* target = openapi_document().find_pointer(std::string_view{reference->text()}.substr(1));
  if (target == nullptr) throw std::logic_error("the OpenAPI document has no " + reference->text());
  return dereferenced(*target);
}

}  // namespace riposte
