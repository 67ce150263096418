#pragma once

#include <cstddef>
#include <cstdint>

// Every bound on input and on a battle. docs/design/rules.md lists them for users.
namespace riposte::limits {

inline constexpr int kJsonDepth = 200;
inline constexpr std::size_t kListedFaults = 1'000;
inline constexpr std::size_t kIdLength = 128;
inline constexpr std::int64_t kSafeInteger = (std::int64_t{1} << 53) - 1;

inline constexpr std::size_t kUnitsPerSide = 256;
inline constexpr int kRounds = 10'000;
inline constexpr int kChain = 100'000;
inline constexpr std::size_t kFormulaLength = 4'000;
inline constexpr int kFormulaDepth = 64;
inline constexpr std::size_t kExpandedFormula = 40'000;
inline constexpr std::size_t kExpandedRuleset = 4'000'000;
/// What `extends` and action lists may add to a ruleset, in JSON values. Text counts one more for so many bytes.
inline constexpr std::size_t kExpandedValues = 1'000'000;
inline constexpr std::size_t kTextPerValue = 16;
inline constexpr std::size_t kParents = 32;
inline constexpr std::size_t kParameters = 64;
inline constexpr std::size_t kStates = 64;
inline constexpr std::size_t kSkillFields = 256;
inline constexpr int kActionDepth = 32;
inline constexpr std::size_t kAttributes = 1'000;
inline constexpr int kBehaviourDepth = 32;
inline constexpr int kGridSide = 128;
inline constexpr std::size_t kResults = 64;
inline constexpr std::size_t kWaves = 100;
inline constexpr std::size_t kWaveUnits = 1'024;
inline constexpr std::size_t kRequestTags = 64;
inline constexpr std::size_t kRequestTagLength = 1'024;
inline constexpr std::size_t kPiles = 32;
/// Of one skill or one `ask`.
inline constexpr std::size_t kInputs = 16;
inline constexpr std::size_t kModes = 64;
inline constexpr int kActsPerTurn = 1'000;
inline constexpr int kCount = 1'000'000;

inline constexpr int kHits = 1'000;
inline constexpr int kStacks = 10'000;
inline constexpr int kMultiplyStacks = 64;
inline constexpr std::size_t kBuffsPerUnit = 256;
inline constexpr std::size_t kAuras = 1'024;
inline constexpr std::size_t kSummons = 1'024;
inline constexpr int kCards = 10'000;
/// Casts within each other, where the skill is known only in battle.
inline constexpr int kCastDepth = 64;
inline constexpr std::size_t kZones = 256;
inline constexpr std::size_t kProjectiles = 1'024;
/// Ranges, sizes and strides stick here.
inline constexpr int kLongestReach = 2 * kGridSide;
inline constexpr int kTurnsPerRound = 100;
inline constexpr int kLongestDuration = 1'000'000'000;
inline constexpr std::int64_t kWork = 400'000'000;
/// For the score, the named results, the rewards and the survivors together.
inline constexpr std::int64_t kSpoilsWork = 100'000'000;
inline constexpr std::size_t kEvents = 200'000;

inline constexpr int kPlayouts = 100'000;
/// For one side, from one command of a player to the next, or to the battle's end.
inline constexpr std::int64_t kSearchWork = 1'000'000'000;
/// The outcomes that a forecast goes through, and its samples when there are more.
inline constexpr int kForecastPlays = 4'096;
inline constexpr std::int64_t kForecastWork = 100'000'000;

}  // namespace riposte::limits
