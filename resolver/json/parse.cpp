#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "resolver/core/fixed.hpp"
#include "resolver/json/builder.hpp"
#include "resolver/json/plain_reader.hpp"

namespace riposte {
namespace {

/// Lets the builder see how far the parser has read, which its SAX interface does not tell.
struct TrackedByte {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** position;

  reference operator*() const { return **position; }
  TrackedByte& operator++() {
    ++*position;
    return *this;
  }
  bool operator==(const TrackedByte& other) const { return *position == *other.position; }
};

/// The parser's reason, without its error code and without the quoted input, which may not be UTF-8.
std::string reason_in(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  if (dash == std::string_view::npos) return "a number is too large";
  message.remove_prefix(dash + 3);
  std::string reason{message.substr(0, message.find("; last read"))};
  if (reason.starts_with("unexpected '}'; expected string") || reason.starts_with("unexpected ']'; expected '['"))
    return reason + "; no comma may follow the last item";
  if (reason != "invalid literal") return reason;
  return reason +
         "; keys and text go in straight double quotes, true, false and null in lower case, and comments after //";
}

/// Reads any JSON, or says what is wrong with it, by nlohmann's SAX events.
class FullReader {
 public:
  FullReader(std::string_view text, JsonBuilder& builder) : text_(text), builder_(builder), position_(text.data()) {}

  void read() {
    const char* end = text_.data() + text_.size();
    nlohmann::json::sax_parse(TrackedByte{&position_}, TrackedByte{&end}, this, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
  }

  bool null() { return add(Kind::kNull, ""); }
  bool boolean(bool value) { return add(Kind::kBoolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Kind::kNumber, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Kind::kNumber, std::to_string(value)); }
  bool number_float(double /*value*/, std::string text) {
    // The lexer writes the point as the host program's locale does.
    std::ranges::replace(text, ',', '.');
    return add(Kind::kNumber, plain_decimal(text));
  }
  bool string(const std::string& value) { return add(Kind::kString, value); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::kObject); }
  bool start_array(std::size_t /*size*/) { return open(Kind::kArray); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& key) {
    builder_.key(key_ = key, take_token_start());
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const nlohmann::json::exception& error) {
    builder_.fail("not JSON: " + reason_in(error.what()), builder_.open_pointer(),
                  bytes_read == 0 ? 0 : bytes_read - 1);
  }

 private:
  using Kind = Json::Kind;

  std::size_t take_token_start() {
    // Between tokens there are only comments, spaces, these marks, and a byte-order mark, which is negative as signed.
    const auto is_gap = [](char c) { return static_cast<signed char>(c) <= ' ' || c == ',' || c == ':'; };
    std::size_t start = token_end_;
    while (text_[start = std::find_if_not(text_.begin() + start, text_.end(), is_gap) - text_.begin()] == '/')
      start = text_[start + 1] == '/' ? text_.find_first_of("\r\n", start) : text_.find("*/", start + 2) + 2;
    token_end_ = position_ - text_.data();
    return start;
  }

  bool add(Kind kind, std::string_view text) {
    builder_.add(kind, text, take_token_start());
    // The parser finds a number's end by reading one character more, which may start a comment.
    if (kind == Kind::kNumber) --token_end_;
    return true;
  }

  bool open(Kind kind) {
    builder_.open(kind, take_token_start());
    return true;
  }

  bool close() {
    token_end_ = position_ - text_.data();
    builder_.close();
    return true;
  }

  std::string_view text_;
  JsonBuilder& builder_;
  const char* position_;
  std::size_t token_end_ = 0;
  std::string key_;
};

}  // namespace

Json Json::parse(std::string_view text, const ParseOptions& options) {
  // The parser would take a NUL for the end, and ignore what follows.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    JsonBuilder{text, options}.fail("not JSON: it holds a NUL byte; JSON must be saved as UTF-8", "", nul);
  }
  if (JsonBuilder builder{text, options}; PlainReader{text, builder}.read()) return builder.take();
  JsonBuilder builder{text, options};
  FullReader{text, builder}.read();
  return builder.take();
}

}  // namespace riposte
