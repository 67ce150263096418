#pragma once

#include "service/http/query.hpp"
#include "service/store/battle_filter.hpp"

namespace riposte {

/// The filters of a route that declares them all. Throws InvalidInput.
BattleFilter filter_of(const Query& query);

}  // namespace riposte
