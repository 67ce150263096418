#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <span>

#include "resolver/core/fixed.hpp"
#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "resolver/json/json.hpp"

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

}  // namespace

/// Builds a Json from nlohmann's SAX events.
class JsonBuilder {
 public:
  JsonBuilder(std::string_view text, const ParseOptions& options)
      : text_(text), options_(options), position_(text.data()) {
    pending_.reserve(32);
  }

  Json build() {
    const char* end = text_.data() + text_.size();
    nlohmann::json::sax_parse(TrackedByte{&position_}, TrackedByte{&end}, this, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
    return std::move(pending_.front());
  }

  bool null() { return add(Kind::kNull); }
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

  bool key(const std::string& key) {
    key_ = key;
    key_offset_ = take_token_start();
    return true;
  }

  bool end_object() {
    members_.clear();
    for (Json& member : children()) members_.push_back(&member);
    std::ranges::sort(members_, {}, &Json::key_);
    if (const auto twin = std::ranges::adjacent_find(members_, {}, &Json::key_); twin != members_.end()) {
      fail("duplicate key " + quote(twin[0]->key_), pointer_to(open_pointer(), twin[0]->key_),
           std::max(twin[0]->offset_, twin[1]->offset_) - options_.first_offset);
    }
    std::vector<Json>& sorted = innermost().children_;
    sorted.reserve(members_.size());
    for (Json* member : members_) sorted.push_back(std::move(*member));
    return close();
  }

  bool end_array() {
    innermost().children_.assign(std::move_iterator{children().begin()}, std::move_iterator{children().end()});
    return close();
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const nlohmann::json::exception& error) {
    fail("not JSON: " + reason_in(error.what()), open_pointer(), bytes_read == 0 ? 0 : bytes_read - 1);
  }

  [[noreturn]] void fail(std::string_view reason, std::string pointer, std::size_t offset) const {
    const auto [line, column] = position_of(text_, offset);
    throw MalformedJson(fmt::format("{} (line {}, column {})", reason, line, column), std::move(pointer), offset);
  }

 private:
  using Kind = Json::Kind;

  Json& innermost() { return pending_[open_.back()]; }
  std::span<Json> children() { return std::span{pending_}.subspan(open_.back() + 1); }

  std::uint32_t take_token_start() {
    // Between tokens there are only comments, spaces, these marks, and a byte-order mark, which is negative as signed.
    const auto is_gap = [](char c) { return static_cast<signed char>(c) <= ' ' || c == ',' || c == ':'; };
    std::size_t start = token_end_;
    while (text_[start = std::find_if_not(text_.begin() + start, text_.end(), is_gap) - text_.begin()] == '/')
      start = text_[start + 1] == '/' ? text_.find_first_of("\r\n", start) : text_.find("*/", start + 2) + 2;
    token_end_ = position_ - text_.data();
    return static_cast<std::uint32_t>(start) + options_.first_offset;
  }

  bool add(Kind kind, std::string_view text = {}) {
    if (++values_ > options_.most_values) throw TooManyValues{};
    Json& value = pending_.emplace_back();
    value.kind_ = kind;
    value.text_.append(text);
    value.offset_ = take_token_start();
    // The parser finds a number's end by reading one character more, which may start a comment.
    if (value.is_number()) --token_end_;
    if (!open_.empty() && innermost().is_object()) {
      value.key_.append(key_);
      value.offset_ = key_offset_;
    }
    return true;
  }

  bool open(Kind kind) {
    add(kind);
    open_.push_back(pending_.size() - 1);
    if (open_.size() > limits::kJsonDepth) {
      fail(fmt::format("nested too deep: the limit is {} levels", limits::kJsonDepth), "",
           innermost().offset_ - options_.first_offset);
    }
    return true;
  }

  bool close() {
    token_end_ = position_ - text_.data();
    pending_.resize(open_.back() + 1);
    open_.pop_back();
    return true;
  }

  std::string open_pointer() const {
    std::string pointer;
    for (std::size_t i = 1; i < open_.size(); ++i) {
      const bool is_member = pending_[open_[i - 1]].is_object();
      pointer = pointer_to(pointer, is_member ? pending_[open_[i]].key_ : std::to_string(open_[i] - open_[i - 1] - 1));
    }
    return pointer;
  }

  std::string_view text_;
  ParseOptions options_;
  const char* position_;
  std::size_t values_ = 0;
  std::size_t token_end_ = 0;
  std::string key_;
  std::uint32_t key_offset_ = 0;
  /// Each open array or object, followed by its children so far. They move once, when their number and order are known.
  std::vector<Json> pending_;
  /// Places in `pending_`.
  std::vector<std::size_t> open_;
  std::vector<Json*> members_;
};

Json Json::parse(std::string_view text, const ParseOptions& options) {
  JsonBuilder builder{text, options};
  // The parser would take a NUL for the end, and ignore what follows.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    builder.fail("not JSON: it holds a NUL byte; JSON must be saved as UTF-8", "", nul);
  }
  return builder.build();
}

}  // namespace riposte
