#pragma once

#include <array>

#include "resolver/core/ids.hpp"
#include "service/battles/battle_filter.hpp"
#include "service/db/database.hpp"

namespace riposte {

enum class Grouping : std::uint8_t { kTemplate, kSkill, kTeam, kMatchup, kRuleset, kDay, kTag };
/// In the order of `Grouping`.
inline constexpr std::array<std::string_view, 7> kGroupingNames{"template", "skill", "team", "matchup",
                                                                "ruleset",  "day",   "tag"};

struct StatisticsRequest {
  BattleFilter filter;
  std::optional<Grouping> grouping;
  /// Count only this side's units, and wins as it sees them.
  std::optional<Side> side;
  /// With `Grouping::kTag`, group by the values of this tag alone.
  std::string tag_key;
  /// Only this many of the newest matching battles count.
  std::int64_t max_battles = 0;
  /// The most groups to list.
  std::int64_t limit = 0;
};

/// The answer to `GET /v1/stats`, from finished battles' rows alone. Throws InvalidInput if there are too many groups.
std::string statistics_document(Database& database, const StatisticsRequest& request);

}  // namespace riposte
