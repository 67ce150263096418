#pragma once

#include "service/app/app.hpp"
#include "service/http/paging.hpp"

namespace riposte {

struct LeaderboardQuery {
  std::string arena;
  /// Default: the one whose standings are live.
  std::optional<std::string_view> season;
  /// The id or the key of a snapshot, in place of a season.
  std::optional<std::string_view> snapshot;
  /// Default: that of the player `around`, or else those in no group.
  std::optional<std::string_view> group;
  /// A player to have in the middle of the first page.
  std::optional<std::string_view> around;
  /// Only these, from any groups, on one page.
  std::optional<std::vector<std::string>> players;
};

/// Every page that follows from a first one shows the board as it stood then. Throws a Problem: 404, or 410 once that
/// moment is out of reach.
std::string leaderboard_page(App& app, const LeaderboardQuery& query, const Page& page);

/// The groups of that season or snapshot, with their sizes.
std::string list_groups(App& app, const LeaderboardQuery& query, const Page& page);

}  // namespace riposte
