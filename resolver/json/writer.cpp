#include "resolver/json/writer.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "resolver/json/json.hpp"

namespace riposte {
namespace {

constexpr auto kEscaped = [] {
  std::array<bool, 256> escaped{};
  for (std::size_t byte = 0; byte < escaped.size(); ++byte) escaped[byte] = byte < 0x20 || byte == '"' || byte == '\\';
  return escaped;
}();

void append_number(std::string& out, auto number) {
  std::array<char, 32> buffer{};
  out.append(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr - buffer.data());
}

/// Short plain text in quotes, with what goes before and after, in one append. False for any other text.
bool append_plain(std::string& out, bool comma, std::string_view text, bool colon) {
  std::array<char, 64> buffer;  // Left unset: clearing it would cost as much as filling it.
  if (text.size() + 4 > buffer.size()) return false;
  char* next = buffer.data();
  *next++ = ',';
  *next++ = '"';
  for (const char c : text) {
    if (kEscaped[static_cast<unsigned char>(c)]) return false;
    *next++ = c;
  }
  *next++ = '"';
  *next = ':';
  const char* const first = buffer.data() + int{!comma};
  out.append(first, next + int{colon} - first);
  return true;
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  out += '"';
  std::size_t plain_from = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (!kEscaped[byte]) continue;
    out.append(text, plain_from, i - plain_from);
    plain_from = i + 1;
    if (byte >= 0x20 || byte == '\n') {
      out += {'\\', byte == '\n' ? 'n' : text[i]};
    } else {
      out += {'\\', 'u', '0', '0', kHex[byte >> 4U], kHex[byte & 15U]};
    }
  }
  out.append(text, plain_from) += '"';
}

std::string& JsonWriter::begin_raw() {
  if (after_value_) text_ += ',';
  after_value_ = true;
  return text_;
}

JsonWriter& JsonWriter::open(char bracket) {
  begin_raw() += bracket;
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  if (!append_plain(text_, after_value_, name, true)) value(name).text_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  begin_raw() += json;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (!append_plain(text_, after_value_, text, false)) append_json_string(begin_raw(), text);
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
  append_number(begin_raw(), number);
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  append_number(begin_raw(), number);
  return *this;
}

JsonWriter& JsonWriter::value(Fixed number) {
  std::array<char, Fixed::kMaxChars> buffer{};
  begin_raw().append(buffer.data(), number.write(buffer.data()) - buffer.data());
  return *this;
}

JsonWriter& JsonWriter::value(const Json& json) {
  switch (json.kind()) {
    case Json::Kind::kNull: return null();
    case Json::Kind::kBoolean:
    case Json::Kind::kNumber: return raw(json.text());
    case Json::Kind::kString: return value(json.text());
    case Json::Kind::kArray:
      begin_array();
      for (const Json& item : json.children()) value(item);
      return end_array();
    case Json::Kind::kObject:
      begin_object();
      for (const Json& entry : json.children()) member(entry.key(), entry);
      return end_object();
  }
  return *this;
}

}  // namespace riposte
