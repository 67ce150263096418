#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace riposte {

/// Text that is not JSON, nests too deep or repeats a key.
class MalformedJson : public std::runtime_error {
 public:
  MalformedJson(const std::string& detail, std::string pointer, std::size_t offset)
      : runtime_error(detail), pointer_(std::move(pointer)), offset_(offset) {}

  const std::string& pointer() const { return pointer_; }
  std::size_t offset() const { return offset_; }

 private:
  std::string pointer_;
  std::size_t offset_;
};

/// Text that holds more values than its reader allows.
class TooManyValues : public std::runtime_error {
 public:
  TooManyValues() : runtime_error("too many JSON values") {}
};

struct ParseOptions {
  std::size_t most_values = std::numeric_limits<std::size_t>::max();
  /// Added to each value's offset, so that the values of several texts can stand in one tree and be told apart.
  std::uint32_t first_offset = 0;
};

struct TextPosition {
  std::size_t line = 1;
  std::size_t column = 1;
};

/// The line and column, from 1 and in characters, of a byte of `text`.
TextPosition position_of(std::string_view text, std::size_t offset);

/// A JSON value. Unlike a general DOM it keeps numbers as exact decimals, since a double cannot hold every
/// fixed-point number, and it sorts keys, since their order must never matter.
class Json {
 public:
  enum class Kind : std::uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

  /// Throws MalformedJson or TooManyValues. Accepts comments and a UTF-8 byte-order mark.
  static Json parse(std::string_view text, const ParseOptions& options = {});

  Json() = default;
  static Json boolean(bool value) { return {Kind::kBoolean, value ? "true" : "false"}; }
  static Json number(std::int64_t value) { return {Kind::kNumber, std::to_string(value)}; }
  static Json string(std::string_view value) { return {Kind::kString, std::string(value)}; }
  static Json array() { return {Kind::kArray, ""}; }
  static Json object() { return {Kind::kObject, ""}; }

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::kNull; }
  bool is_boolean() const { return kind_ == Kind::kBoolean; }
  bool is_number() const { return kind_ == Kind::kNumber; }
  bool is_string() const { return kind_ == Kind::kString; }
  bool is_array() const { return kind_ == Kind::kArray; }
  bool is_object() const { return kind_ == Kind::kObject; }

  /// A string's content, a number's plain decimal, or `true` or `false`.
  const std::string& text() const { return text_; }
  /// An array's items, or an object's members in order of `key()`.
  std::span<const Json> children() const { return children_; }
  /// The key under which this value stands in its object.
  const std::string& key() const { return key_; }

  const Json* find(std::string_view key) const;
  /// Throws std::out_of_range when the key is absent.
  const Json& at(std::string_view key) const;
  const Json* find_pointer(std::string_view pointer) const;
  Json* find_pointer(std::string_view pointer);
  /// Where the value at `pointer` (or else its nearest parent) starts in the parsed text; for a member, its key.
  std::size_t offset_of(std::string_view pointer) const;

  /// Adds or replaces a member, and returns it.
  Json& set(std::string_view key, Json value);
  void erase(std::string_view key);
  void push_back(Json value);
  /// Takes another value and keeps its own key.
  void assign(Json value);
  /// Leaves an array or an object empty.
  std::vector<Json> take_children() { return std::exchange(children_, {}); }
  /// Replaces all of an object's members, whose keys must differ. Many `set`s would take quadratic time.
  void set_members(std::vector<Json> members);
  /// Drops the members that are null, however deep, as they mean the same as none. `meta` is the user's own, and stays,
  /// unless it is only the id of a definition or the name of an entry.
  void drop_nulls();

  /// Compact and canonical: equal values give equal text.
  std::string dump() const;

 private:
  void drop_nulls(int levels);

  friend class JsonBuilder;
  Json(Kind kind, std::string text) : kind_(kind), text_(std::move(text)) {}

  /// Follows `pointer` as far as it leads, and leaves in it what was not found.
  const Json& follow(std::string_view& pointer) const;

  Kind kind_ = Kind::kNull;
  std::uint32_t offset_ = 0;
  std::string key_;
  std::string text_;
  std::vector<Json> children_;
};

}  // namespace riposte
