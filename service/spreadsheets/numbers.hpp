#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace riposte::tables {

/// A number as people and spreadsheets write them: `12,5`, `1 200`, `1,200.50`, `5%`, `1.2E+03`.
struct TypedNumber {
  /// As JSON writes it.
  std::string value;
  /// The decimal mark that it has, if any.
  char mark = '\0';
  /// Its value if that mark separates thousands instead, as it may in `1,234`. Otherwise empty.
  std::string as_thousands;
};

std::optional<TypedNumber> read_number(std::string_view text);

}  // namespace riposte::tables
