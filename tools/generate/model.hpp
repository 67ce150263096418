#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace riposte::generate {

/// A type of value: as JSON Schema, and as Markdown.
struct Shape {
  std::string schema;
  std::string words;
};

struct Property {
  std::string key;
  Shape shape;
  std::string doc;
  bool required = false;
};

/// An object with a fixed set of keys, or else another name for `alias`.
struct Definition {
  std::string name;
  std::string doc;
  std::vector<Property> properties;
  /// It takes `name`, `tags` and `meta`.
  bool labelled = false;
  std::string alias;
};

/// The first is the document's root. Adding one leaves the others where they are.
using Model = std::deque<Definition>;

Model ruleset_model();
/// It includes the ruleset's.
Model request_model();

std::string schema_text(const Model& model);
std::string event_schema_text();
std::string reference_text(const Model& request);

/// For an optional key. The console and the spreadsheets know this form, and look through it.
std::string or_null(std::string_view schema);

/// A JSON array of the names.
std::string json_list(const std::vector<std::string_view>& names);

}  // namespace riposte::generate
