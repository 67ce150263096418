#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "resolver/log/result.hpp"

namespace riposte {

/// What one side's units of one template did, or its casts of one skill. A battle's row holds these, so that search
/// and statistics never open a blob.
struct TallyLine {
  bool is_skill = false;
  Side side = Side::kParty;
  /// Empty for the units that have no template.
  std::string_view name;
  /// Casts, or the units that were there at the start.
  std::int64_t count = 0;
  Fixed damage;
  Fixed healing;
};

/// A battle's lines as compact bytes, ordered by kind, side and name.
std::string pack_tallies(const Result& result);

/// The names point into `bytes`. Throws DamagedBlob.
std::vector<TallyLine> unpack_tallies(std::string_view bytes);

}  // namespace riposte
