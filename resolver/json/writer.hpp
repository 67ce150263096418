#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "resolver/core/fixed.hpp"

namespace riposte {

class Json;

/// Writes compact JSON straight to text: building a DOM of a battle's log costs twenty times as much.
/// It places the commas; the caller balances the brackets and passes UTF-8.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view{text}); }
  JsonWriter& value(bool holds) { return raw(holds ? "true" : "false"); }
  JsonWriter& value(std::integral auto number) { return integer(static_cast<std::int64_t>(number)); }
  /// The shortest text that reads back the same; `null` when it is not finite.
  JsonWriter& value(double number);
  JsonWriter& value(Fixed number);
  JsonWriter& value(const Json& json);
  JsonWriter& null() { return raw("null"); }
  /// A value that is JSON text already.
  JsonWriter& raw(std::string_view json);

  JsonWriter& member(std::string_view name, const auto& content) { return key(name).value(content); }

  /// Starts a value that the caller appends to the returned text.
  std::string& begin_raw();
  std::string take() { return std::move(text_); }

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& integer(std::int64_t number);

  std::string text_;
  bool after_value_ = false;
};

/// Appends `text` as a JSON string.
void append_json_string(std::string& out, std::string_view text);

}  // namespace riposte
