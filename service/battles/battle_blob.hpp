#pragma once

#include <string>
#include <string_view>

namespace riposte {

struct BattleContent {
  /// The request as JSON, less what the battle's row holds: the ruleset, the seed, the tags and the sides' ids.
  std::string input;
  /// From `encode_result`.
  std::string result;
};

/// One zstd frame with a checksum. The two parts share it because they share most of their names.
std::string pack_battle(const BattleContent& content);

/// Throws DamagedBlob.
BattleContent unpack_battle(std::string_view blob);

}  // namespace riposte
