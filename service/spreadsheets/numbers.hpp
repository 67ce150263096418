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

/// Scripts write the id 1001 as `1001.0` in a column that has empty cells. Other text stays as it is.
std::string without_point_zero(std::string_view text);

/// 0 when it is out of range.
double double_of(std::string_view decimal);
/// To the 15 digits that a spreadsheet shows. What it stores beyond them is the noise of binary fractions.
std::string decimal_of(double value);

/// A subtraction moves that noise forward: `=100.1-100` gives 0.0999999999999943, which becomes 0.1 here.
std::string without_noise(std::string decimal);

}  // namespace riposte::tables
