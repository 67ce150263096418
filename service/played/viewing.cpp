#include "service/played/viewing.hpp"

#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "resolver/log/text_log.hpp"
#include "service/base/encoding.hpp"
#include "service/battles/long_logs.hpp"
#include "service/played/playing.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

/// A finished battle never changes, so it is read with no lease.
template <typename T>
T look_at(App& app, std::string_view id, const std::function<T(OpenGame&)>& if_open,
          const std::function<T(StoredBattle&)>& if_finished) {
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
  return if_finished(*stored);
}

Result result_seen_by(App& app, Side side, const BattleRecord& battle) {
  const auto ruleset = battle.ruleset ? battle.ruleset : compiled_ruleset(app, battle.row.ruleset_hash);
  return seen_by(side, battle.result, *ruleset->rules);
}

Viewed ended_as_asked(const BattleRow& row, JsonWriter& out, const Result& result, const Viewing& viewing,
                      std::string_view stored = {}) {
  if (!viewing.with_events) return {row.id, out.end_object().take()};
  TextStream more = end_with_events(out, result, viewing.first_event(), stored);
  return {.id = row.id, .document = out.take(), .more = std::move(more)};
}

Viewed view_stored(App& app, StoredBattle& battle, const Viewing& viewing) {
  std::string& stored = battle.content.result;
  if (!viewing.with_events) return view_finished(app, {battle.row, decode_summary(stored)}, viewing);
  if (viewing.view || !is_long_log(stored)) return view_finished(app, {battle.row, decode_whole(stored)}, viewing);
  JsonWriter out;
  begin_battle(out, {battle.row, decode_summary(stored)});
  TextStream more = end_with_events(out, std::move(stored), viewing.first_event());
  return {.id = battle.row.id, .document = out.take(), .more = std::move(more)};
}

Result result_of_stored(App& app, const StoredBattle& battle, std::optional<Side> view) {
  BattleRecord record{battle.row, decode_whole(battle.content.result)};
  return view ? result_seen_by(app, *view, record) : std::move(record.result);
}

Result result_so_far(OpenGame& open, std::optional<Side> view) {
  return view ? open.game().view(*view) : open.game().result();
}

}  // namespace

Viewed view_finished(App& app, const BattleRecord& battle, const Viewing& viewing, std::string_view stored) {
  const auto viewed = [&](const BattleRecord& shown) -> Viewed {
    JsonWriter out;
    return ended_as_asked(shown.row, begin_battle(out, shown, viewing.view), shown.result, viewing,
                          viewing.view ? "" : stored);
  };
  return viewing.view ? viewed({battle.row, result_seen_by(app, *viewing.view, battle)}) : viewed(battle);
}

Viewed view_open(const BattleRow& row, Game& game, Time expires_at, const Viewing& viewing) {
  JsonWriter out;
  write_battle_head(out.begin_object(), row, viewing.view);
  out.member("expires_at", time_text(expires_at));
  if (row.status == BattleStatus::kWaiting) game.write_waiting(out.key("waiting"), viewing.view);
  Viewed viewed;
  const auto write_standing = [&](const Result& standing) {
    out.member("engine", standing.engine).key("outcome").null().key("reason").null().member("rounds", standing.rounds);
    write_unit_results(out.key("units"), standing);
    out.key("digest").null();
    viewed = ended_as_asked(row, out, standing, viewing);
    viewed.has_news = viewing.after && standing.log.events.size() > viewing.first_event();
  };
  viewing.view ? write_standing(game.view(*viewing.view)) : game.inspect(write_standing);
  viewed.has_news |= viewing.side && std::ranges::count(game.due(), *viewing.side, &Game::Due::side) > 0;
  return viewed;
}

Viewed view_battle(App& app, std::string_view id, const Viewing& viewing) {
  return look_at<Viewed>(
      app, id, [&](OpenGame& open) { return view_open(open.row(), open.game(), open.state().expires_at, viewing); },
      [&](StoredBattle& battle) { return view_stored(app, battle, viewing); });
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
      app, id, [&](OpenGame& open) { return result_so_far(open, view).log; },
      [&](StoredBattle& battle) { return result_of_stored(app, battle, view).log; });
}

Viewed view_text(App& app, std::string_view id, std::optional<Side> view) {
  const auto text_of = [](const Result& result) -> Viewed {
    if (is_long_log(result.log)) return {.more = stream_log_text(encode_result(result))};
    return {.document = log_text(result.log)};
  };
  return look_at<Viewed>(
      app, id, [&](OpenGame& open) { return text_of(result_so_far(open, view)); },
      [&](StoredBattle& battle) -> Viewed {
        if (view || !is_long_log(battle.content.result)) return text_of(result_of_stored(app, battle, view));
        return {.more = stream_log_text(std::move(battle.content.result))};
      });
}

void write_battles_behind(JsonWriter& out, App& app, const RulesetVersion& latest) {
  constexpr std::int64_t kMostListed = 100;
  std::int64_t count = 0;
  out.begin_object().key("ids").begin_array();
  app.db.read([&](Connection& db) {
    store::each_battle_behind(db, latest.name, latest.hash, [&](const Row& row) {
      if (++count <= kMostListed) out.value(row.text(0));
    });
  });
  out.end_array().member("count", count).end_object();
}

}  // namespace riposte
