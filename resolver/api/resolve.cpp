#include "resolver/api/resolve.hpp"

#include <fmt/format.h>

#include "resolver/api/battle_result.hpp"
#include "resolver/api/game.hpp"
#include "resolver/api/searching.hpp"
#include "resolver/core/text.hpp"
#include "resolver/scheduler/queue.hpp"

namespace riposte {

Result resolve(const Request& request, std::uint64_t seed) {
  if (!request.commands && request.setup->has_search()) return searched_out(request, seed).result();
  if (!request.commands) {
    Battle battle = new_battle(*request.setup, Dice{seed}, request.bounds);
    // Room for a short battle, in place of a dozen moves as the log grows.
    const std::size_t events = std::max<std::size_t>(512, 50 * battle.units.size());
    battle.sink.events.reserve(events);
    battle.sink.details.reserve(std::max<std::size_t>(1024, events));
    run(battle);
    return take_result(std::move(battle));
  }
  Game game = play_commands(request, seed, *request.commands);
  if (game.over()) return game.result();
  const Game::Due due = game.due().front();
  throw InvalidInput(
      "/commands",
      fmt::format(
          R"(too few: the battle waits for turn {}, of {}; end with {{"side": "{}", "auto": true}} to have it played out)",
          due.turn, quote(due.unit), name_of(due.side)));
}

}  // namespace riposte
