#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolver/core/revision.hpp"
#include "resolver/log/log.hpp"

namespace riposte {

/// What a unit did in a battle.
struct Tally {
  Fixed damage_dealt;
  Fixed damage_taken;
  Fixed healing_done;
  std::int32_t kills = 0;
};

struct UnitResult {
  UnitCondition state;
  Tally tally;

  void describe(auto& key) const {
    state.describe(key);
    key.always("damage_dealt", tally.damage_dealt);
    key.always("damage_taken", tally.damage_taken);
    key.always("healing_done", tally.healing_done);
    key.always("kills", tally.kills);
  }
};

/// A battle as it ended. Symbols and unit ids in it are spelt out by `log.names` and `log.unit_ids`.
struct Result {
  int engine = kEngineRevision;
  /// `party`, `enemy` or `draw`.
  std::string outcome;
  std::string reason;
  int rounds = 0;
  std::vector<UnitResult> units;
  /// Empty in a side's view.
  std::string digest;
  /// A JSON object with any of `score`, `results`, `rewards` and `survivors`, or empty. It is outside the digest.
  std::string spoils;
  Log log;
  /// The format of the bytes that it was decoded from, if it was.
  std::optional<int> stored_format;
};

}  // namespace riposte
