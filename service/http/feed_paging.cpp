#include "service/http/feed_paging.hpp"

#include <fmt/format.h>

#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::string_view kStartAgain =
    "to go on, read the feed again with no cursor, and pass over the ids that you have already handled";

}  // namespace

FeedPage::FeedPage(Connection& db, Feed feed, const Page& page)
    : db_(db), feed_(feed), page_(page), pruned_(store::last_pruned(db, feed)) {
  if (!page.after()) return;
  const std::vector<std::int64_t> position = page.after_integers(3);
  last_ = {.number = position[0], .nonce = position[1]};

  const std::optional<std::int64_t> nonce =
      last_.number == pruned_.number ? pruned_.nonce : store::nonce_at(db, feed, last_.number);
  if (last_.number < 0 || (nonce ? *nonce != last_.nonce : last_.number > pruned_.number)) {
    throw Problem(
        Problem::kConflict,
        fmt::format("the cursor has seen items that this database never had, as after a restore; {}", kStartAgain));
  }
  if (missing_after(last_.number) > position[2]) {
    throw Problem(Problem::kGone,
                  fmt::format("items that the cursor had not reached have been pruned; {}", kStartAgain));
  }
}

std::int64_t FeedPage::missing_after(std::int64_t number) const {
  if (number >= pruned_.number) return 0;
  return pruned_.number - number - store::count_entries(db_, feed_, number, pruned_.number);
}

std::string FeedPage::position_after(FeedEntry entry) const {
  std::string position = fmt::format("{} {} {}", entry.number, entry.nonce, missing_after(entry.number));
  while (position.ends_with(" 0")) position.resize(position.size() - 2);
  return position;
}

}  // namespace riposte
