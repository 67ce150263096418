#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/base/clock.hpp"

namespace riposte {

/// Which battles are meant. Everything in it must hold, and what is empty asks for nothing.
struct BattleFilter {
  /// The id of either side.
  std::vector<std::string> participants;
  /// Of a unit on either side.
  std::vector<std::string> templates;
  /// Cast by either side.
  std::vector<std::string> skills;
  /// Each is `key:value`.
  std::vector<std::string> tags;
  std::string outcome;
  /// `won`, `lost` or `drew`, for the first participant.
  std::string result;
  /// `name`, `name@3` or a hash.
  std::string ruleset;
  std::string arena;
  std::string status;
  /// Created at or after `since`, and before `until`.
  std::optional<Time> since;
  std::optional<Time> until;
};

}  // namespace riposte
