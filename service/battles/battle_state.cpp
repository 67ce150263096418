#include "service/battles/battle_state.hpp"

#include "resolver/api/inspect.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/battles/battles.hpp"
#include "service/battles/log_queries.hpp"
#include "service/battles/long_logs.hpp"

namespace riposte {

std::string battle_state(App& app, std::string_view id, std::optional<std::string_view> seq) {
  const StoredBattle battle = require_battle(app, id);
  const Request request = request_to_replay(app, battle);
  const Log log = battle.row.status == BattleStatus::kWaiting
                      ? play_commands(request, battle.row.seed, request.commands.value()).result().log
                      : decode_whole(battle.content.result).log;
  const Seq at = seq ? require_seq(log, *seq) : static_cast<Seq>(log.events.size() - 1);

  JsonWriter out;
  out.begin_object().member("seq", at).member("round", log.events[at].round);
  write_units_at(out.key("units"), request, battle.row.seed, at);
  return out.end_object().take();
}

}  // namespace riposte
