#include "resolver/log/text_buffer.hpp"

#include "resolver/json/writer.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a text buffer grows for pieces of every length, and leaves its string the right size") {
  std::string text = "head";
  std::string expected = text;
  {
    TextBuffer out{text, 0};
    for (std::uint32_t size = 0; size < 200; ++size) {
      const std::string piece(size, static_cast<char>('a' + size % 26));
      const Fixed number =
          size % 2 == 0 ? Fixed::from_whole(std::int64_t{size} * size) : Fixed{size - Fixed::kMaxMicros};
      out << piece << ',' << Snippet{piece} << size << number;
      expected.append(piece).append(",").append(piece).append(std::to_string(size)).append(number.text());
    }
  }
  CHECK(text == expected);
}

TEST_CASE("names are spelt rightly when there are more than are kept, or they are longer") {
  Log log;
  Names::Table names;
  for (std::size_t i = 0; i < 300; ++i) {
    names.push_back(std::string(i % 90, '"') + std::to_string(i));
    log.unit_ids.push_back(std::string(i % 70, 'u') + std::to_string(i));
  }
  log.names = {nullptr, names};
  Spellings quoted{log, append_json_string};
  const auto text_of = [](PaddedText text) { return std::string{text.data, text.size}; };
  for (std::size_t step = 0; step < 1'200; ++step) {
    const std::size_t i = step / 2 % 300;
    REQUIRE(text_of(quoted[static_cast<Symbol>(i)]) == JsonWriter{}.value(names[i]).take());
    REQUIRE(text_of(quoted[static_cast<UnitId>(i)]) == '"' + log.unit_ids[static_cast<UnitId>(i)] + '"');
  }
}

}  // namespace
}  // namespace riposte::test
