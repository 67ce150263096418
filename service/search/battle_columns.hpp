#pragma once

#include <span>
#include <string_view>

#include "resolver/log/result.hpp"
#include "service/battles/battle_store.hpp"
#include "service/db/cell.hpp"

namespace riposte {

/// A column of the table of battles that `riposte sql` and `riposte export` show.
struct BattleColumn {
  std::string_view name;
  /// Over the stored table. Empty for a column that only an export has, since it must be decoded.
  std::string_view sql;
  /// Null for a column that only SQL has. `result` is null for a battle that is not finished.
  Cell (*cell)(const BattleRow& row, const Result* result);
};

std::span<const BattleColumn> battle_columns();

}  // namespace riposte
