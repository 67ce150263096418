#include "resolver/log/text_buffer.hpp"

#include <fmt/format.h>

#include "resolver/json/writer.hpp"
#include "tests/support/catch.hpp"

namespace riposte {

TEST_CASE("a text buffer takes snippets of any length, and grows") {
  std::string text = "kept";
  std::string expected = text;
  {
    TextBuffer out{text, 0};
    for (std::size_t size = 0; size < 140; ++size) {
      const std::string piece(size, static_cast<char>('a' + size % 26));
      out << Snippet{piece} << ',' << piece;
      expected.append(piece).append(",").append(piece);
    }
  }
  CHECK(text == expected);
}

TEST_CASE("numbers are written alike on both sides of each power of ten") {
  for (std::int64_t power = 1; power <= Fixed::kMaxWhole; power *= 10) {
    for (const std::int64_t whole : {power - 1, power, power + 1, -power})
      CHECK(Fixed::from_whole(whole).text() == std::to_string(whole));
    for (const std::int64_t micros : {power - 1, power, power + 1, -power, 7 * power + 10})
      CHECK(Fixed{micros}.text() == plain_decimal(std::to_string(micros), -6));
  }
}

TEST_CASE("keys and strings of any length are written whole, with or without an escape") {
  for (std::size_t size = 0; size < 80; ++size) {
    const std::string plain(size, 'x');
    JsonWriter out;
    out.begin_object().member(plain, plain).member(plain + '"', plain + '\n').end_object();
    CHECK(out.take() == fmt::format(R"({{"{0}":"{0}","{0}\"":"{0}\n"}})", plain));
  }
}

}  // namespace riposte
