#include "resolver/codec/resolve.hpp"

#include "resolver/codec/battle_result.hpp"
#include "resolver/engine/queue.hpp"

namespace riposte {

Result resolve(const Request& request, std::uint64_t seed) {
  Battle battle = new_battle(*request.setup, Dice{seed});
  run(battle);
  return take_result(std::move(battle));
}

}  // namespace riposte
