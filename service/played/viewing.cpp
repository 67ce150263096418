#include "service/played/viewing.hpp"

#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/base/encoding.hpp"
#include "service/played/playing.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

/// A finished battle never changes, so it is read with no lease.
template <typename T>
T look_at(App& app, std::string_view id, bool with_events, const std::function<T(OpenGame&)>& if_open,
          const std::function<T(BattleRecord&)>& if_finished) {
  std::optional<StoredBattle> stored = app.db.read([&](Connection& db) -> std::optional<StoredBattle> {
    const BattleRow row = require_battle_row(db, id);
    if (!row.is_finished()) return std::nullopt;
    return open_blob(db, row);
  });
  if (!stored) {
    OpenGame open{app, id};
    if (open.is_open()) return if_open(open);
    stored = require_battle(app, id);
  }
  BattleRecord battle{std::move(stored->row), (with_events ? decode_result : decode_summary)(stored->content.result)};
  return if_finished(battle);
}

Result result_seen_by(App& app, Side side, const BattleRecord& battle) {
  const auto ruleset = battle.ruleset ? battle.ruleset : compiled_ruleset(app, battle.row.ruleset_hash);
  return seen_by(side, battle.result, *ruleset->rules);
}

}  // namespace

Viewed view_finished(App& app, const BattleRecord& battle, const Viewing& viewing) {
  const auto viewed = [&](const BattleRecord& shown) -> Viewed {
    return {battle.row.id, battle_document(shown, viewing.with_events, viewing.first_event(), viewing.view)};
  };
  return viewing.view ? viewed({battle.row, result_seen_by(app, *viewing.view, battle)}) : viewed(battle);
}

Viewed view_open(const BattleRow& row, Game& game, Time expires_at, const Viewing& viewing) {
  JsonWriter out;
  write_battle_head(out.begin_object(), row, viewing.view);
  out.member("expires_at", time_text(expires_at));
  if (row.status == BattleStatus::kWaiting) game.write_waiting(out.key("waiting"), viewing.view);
  bool has_events = false;
  const auto write_standing = [&](const Result& standing) {
    out.member("engine", standing.engine).key("outcome").null().key("reason").null().member("rounds", standing.rounds);
    write_unit_results(out.key("units"), standing);
    out.key("digest").null();
    if (viewing.with_events) write_events(out.key("events"), standing.log, viewing.first_event());
    has_events = viewing.after && standing.log.events.size() > viewing.first_event();
  };
  viewing.view ? write_standing(game.view(*viewing.view)) : game.inspect(write_standing);
  const bool is_asked = viewing.side && std::ranges::count(game.due(), *viewing.side, &Game::Due::side) > 0;
  return {row.id, out.end_object().take(), has_events || is_asked};
}

Viewed view_battle(App& app, std::string_view id, const Viewing& viewing) {
  return look_at<Viewed>(
      app, id, viewing.with_events,
      [&](OpenGame& open) { return view_open(open.row(), open.game(), open.state().expires_at, viewing); },
      [&](BattleRecord& battle) { return view_finished(app, battle, viewing); });
}

Viewed view_receipt(App& app, std::string_view receipt, const Viewing& viewing) {
  const std::vector<std::string_view> parts = split(receipt, ' ');
  if (parts.size() == 1) return view_battle(app, receipt, viewing);
  StoredBattle battle = require_battle(app, parts[0]);
  const Request request = request_to_replay(app, battle);
  std::vector<Command> commands = request.commands.value_or(std::vector<Command>{});
  commands.resize(parse_integer(parts[1]).value());
  const bool issued = has_control(request, Control::kClient);
  battle.row.status = issued ? BattleStatus::kIssued : BattleStatus::kWaiting;
  battle.row.verdict.clear();
  Game game =
      issued ? Game{request, battle.row.seed, Game::Start::kHold} : play_commands(request, battle.row.seed, commands);
  return view_open(battle.row, game, Time{std::chrono::milliseconds{parse_integer(parts[2]).value()}}, viewing);
}

Log battle_log(App& app, std::string_view id, std::optional<Side> view) {
  return look_at<Log>(
      app, id, true, [&](OpenGame& open) { return view ? open.game().view(*view).log : open.game().result().log; },
      [&](BattleRecord& battle) {
        return view ? result_seen_by(app, *view, battle).log : std::move(battle.result.log);
      });
}

}  // namespace riposte
