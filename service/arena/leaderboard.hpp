#pragma once

#include "service/app/app.hpp"
#include "service/http/paging.hpp"

namespace riposte {

struct LeaderboardQuery {
  std::string arena;
  /// Default: the one whose standings are live.
  std::optional<std::string_view> season;
  /// A player to have in the middle of the first page.
  std::optional<std::string_view> around;
};

/// Every page that follows from a first one shows the board as it stood then. Throws a Problem: 404, or 410 once that
/// moment is out of reach.
std::string leaderboard_page(App& app, const LeaderboardQuery& query, const Page& page);

}  // namespace riposte
