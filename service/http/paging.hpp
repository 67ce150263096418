#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolver/json/writer.hpp"
#include "service/http/call.hpp"

namespace riposte {

/// The `limit` and `cursor` of a list. A cursor holds a position: the sort key of the last item given, as text.
class Page {
 public:
  /// Throws InvalidInput if the cursor is not one of this list's.
  explicit Page(const Call& call);
  Page(std::string list, std::int64_t limit, std::string_view cursor);

  /// How many rows to ask the store for: one more than fit, to learn whether a next page exists.
  std::int64_t fetch() const { return limit_ + 1; }
  /// Where the last page ended; nothing for the first.
  const std::optional<std::string>& after() const { return after_; }
  std::int64_t after_integer(std::int64_t for_first_page) const;

  /// The same for a position of several numbers with spaces between them. Those that it lacks are 0.
  std::vector<std::int64_t> after_integers(std::size_t count) const;

  std::string cursor_at(std::string_view position) const;

  /// Writes `items` and `next` into the open object. `write_item(out, row)` writes a value, and `position_of(row)`
  /// gives a string.
  template <typename T>
  void write(JsonWriter& out, const std::vector<T>& rows, const auto& write_item, const auto& position_of) const {
    out.key("items").begin_array();
    for (std::int64_t i = 0; i < std::min(limit_, std::ssize(rows)); ++i) write_item(out, rows[i]);
    out.end_array().key("next");
    if (std::ssize(rows) > limit_) {
      out.value(cursor_at(position_of(rows[limit_ - 1])));
    } else {
      out.null();
    }
  }

  /// A document that holds only those two.
  std::string document(const auto& rows, const auto& write_item, const auto& position_of) const {
    JsonWriter out;
    write(out.begin_object(), rows, write_item, position_of);
    return out.end_object().take();
  }

 private:
  std::string list_;
  std::int64_t limit_;
  std::optional<std::string> after_;
};

}  // namespace riposte
