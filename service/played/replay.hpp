#pragma once

#include "service/battles/battles.hpp"

namespace riposte {

/// Where two tellings of a battle part.
struct ReplayDifference {
  /// `event`; `result`, when only the summary differs; or `input`, when the stored request no longer plays.
  std::string_view kind;
  std::string detail;
  std::optional<Seq> seq;
  /// JSON: the event or the summary, or null where there is none.
  std::string stored = "null";
  std::string replayed = "null";
};

/// Plays a finished battle again under its own rules. Throws DamagedBlob, or a Problem with status 409 if this build
/// lacks its engine.
std::optional<ReplayDifference> check_replay(App& app, const StoredBattle& battle);

/// Answers `{"ruleset"}`, in which the ruleset is optional. It stores nothing.
std::string replay_battle(App& app, std::string_view id, const Json& document, bool with_events);

}  // namespace riposte
