#pragma once

#include "service/battles/battle_filter.hpp"
#include "service/http/query.hpp"

namespace riposte {

/// The filters of a route that declares them all. Throws InvalidInput.
BattleFilter filter_of(const Query& query);

}  // namespace riposte
