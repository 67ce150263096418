#pragma once

#include "service/app/feed_store.hpp"
#include "service/http/paging.hpp"

namespace riposte {

/// A document, and whether it has what a caller who waits is waiting for.
struct Polled {
  std::string document;
  bool ready = false;
};

/// A page of a feed, which never passes over an item in silence. Its cursors hold the last item given, with its nonce,
/// and how many later numbers were missing already. Another nonce under that number means that the database was
/// replaced by an older copy; more missing numbers mean that unread items were pruned.
class FeedPage {
 public:
  /// Throws a Problem, with status 409 or 410, in those two cases.
  FeedPage(Connection& db, Feed feed, const Page& page);

  /// Ask the store for `Page::fetch` items past this number.
  std::int64_t after() const { return last_.number; }

  std::string cursor_after(FeedEntry entry) const { return page_.cursor_at(position_after(entry)); }

  /// `items`, `next` and `resume`. Each row has its `entry`, and `write_item(out, row)` writes a value.
  Polled document(const auto& rows, const auto& write_item) const {
    const std::int64_t given = std::min(std::ssize(rows), page_.fetch() - 1);
    std::string position = position_after(given == 0 ? last_ : rows[given - 1].entry);
    JsonWriter out;
    page_.write(out.begin_object(), rows, write_item, [&](const auto& /*last*/) { return position; });
    return {out.member("resume", page_.cursor_at(position)).end_object().take(), given > 0};
  }

 private:
  std::int64_t missing_after(std::int64_t number) const;
  std::string position_after(FeedEntry entry) const;

  Connection& db_;
  Feed feed_;
  const Page& page_;
  FeedEntry pruned_;
  FeedEntry last_;
};

}  // namespace riposte
