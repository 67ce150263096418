#include "service/http/paging.hpp"

#include "resolver/core/sha256.hpp"
#include "service/base/encoding.hpp"

namespace riposte {
namespace {

/// Hex digits that tie a cursor to its list, and catch one that was cut short.
constexpr std::size_t kCheckDigits = 8;

[[noreturn]] void refuse_cursor() {
  throw InvalidInput("", "query parameter 'cursor' is not one that this list gave; pass a page's `next` unchanged");
}

}  // namespace

Page::Page(const Call& call)
    : Page(call.identity(), call.query.integer("limit").value(), call.query.text("cursor").value_or("")) {}

Page::Page(std::string list, std::int64_t limit, std::string_view cursor) : list_(std::move(list)), limit_(limit) {
  if (cursor.empty()) return;
  after_ = from_hex(cursor.substr(std::min(kCheckDigits, cursor.size())));
  if (!after_ || !is_plain_text(*after_) || cursor_at(*after_) != cursor) refuse_cursor();
}

std::int64_t Page::after_integer(std::int64_t for_first_page) const {
  const auto position = after_ ? parse_integer(*after_) : for_first_page;
  if (!position) refuse_cursor();
  return *position;
}

std::vector<std::int64_t> Page::after_integers(std::size_t count) const {
  std::vector<std::int64_t> numbers;
  for (const std::string_view part : after_ ? split(*after_, ' ') : std::vector<std::string_view>{}) {
    const auto number = parse_integer(part);
    if (!number || numbers.size() == count) refuse_cursor();
    numbers.push_back(*number);
  }
  numbers.resize(count);
  return numbers;
}

std::string Page::cursor_at(std::string_view position) const {
  return sha256_hex((list_ + ' ').append(position)).substr(0, kCheckDigits) + to_hex(position);
}

}  // namespace riposte
