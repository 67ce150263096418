#include "service/played/playing.hpp"

#include <fmt/format.h>

#include "resolver/analysis/forecast.hpp"
#include "resolver/api/searching.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"
#include "service/played/feed.hpp"

namespace riposte {
namespace {

constexpr std::chrono::seconds kUsualTimeout = std::chrono::days{1};

Viewed store_unasked(App& app, NewBattle& battle, const Viewing& viewing, const Once& once) {
  once.write(app, [&](Connection& db) {
    save_battle(db, battle);
    announce_finish(db, battle.row, {.finished_at = battle.row.created_at});
    return battle.row.id;
  });
  app.topics.publish(kFinishesTopic);
  app.topics.publish(kResultsTopic);
  return view_finished(app, battle, viewing);
}

void require_waiting(App& app, const OpenGame& open) {
  if (!open.is_open()) {
    throw Problem(Problem::kConflict, "the battle is over, by " + load_battle(app, open.row().id, false).result.reason);
  }
  if (open.row().status == BattleStatus::kIssued) {
    throw Problem(Problem::kConflict, "the battle is played on a client; send all its commands to /verify");
  }
}

void refuse_if(const std::optional<Refusal>& refusal) {
  if (!refusal) return;
  if (refusal->stale) throw Problem(Problem::kConflict, refusal->fault.detail);
  throw InvalidInput(refusal->fault.pointer, refusal->fault.detail);
}

Command read_callers_command(const Json& document) {
  Faults faults;
  Command command = read_command(Input{document, faults});
  refuse_forfeit(command, "", faults);
  faults.throw_if_any();
  return command;
}

/// Before the engine sees it, whose refusal would tell of the other side's options.
void refuse_for_other_side(const Game& game, const Command& command, Side own) {
  const std::vector<Game::Due> open = game.due();
  const auto due = std::ranges::find(open, command.turn, &Game::Due::turn);
  const bool answers_theirs = command.is_an_answer() && due != open.end() && due->side != own;
  if (!answers_theirs && command.side != opposite(own)) return;
  throw InvalidInput(
      answers_theirs ? "/turn" : "/side",
      fmt::format("this command is for the {}, and the view is that of the {}", name_of(opposite(own)), name_of(own)));
}

}  // namespace

Viewed start_playing(App& app, const Request& request, Json document, const Viewing& viewing, const Once& once) {
  const bool issued = has_control(request, Control::kClient);
  if (issued && has_control(request, Control::kCommands)) {
    throw InvalidInput("/enemy/control",
                       "one side can't take 'commands' while the other is played on a 'client', which gets the seed");
  }
  const std::uint64_t seed = request.seed ? *request.seed : random_seed();
  Game game{request, seed, issued ? Game::Start::kHold : Game::Start::kRun};
  search_on(game);
  BattleRecord record = record_of(request, seed, game.result());
  if (game.over()) {
    set_commands(document, game.commands());
    NewBattle battle = prepare_battle(app, request, std::move(record), std::move(document));
    return store_unasked(app, battle, viewing, once);
  }

  record.row.status = issued ? BattleStatus::kIssued : BattleStatus::kWaiting;
  NewBattle battle = prepare_battle(app, request, std::move(record), std::move(document));
  const std::vector<std::string> commands = command_texts(game.commands());
  OpenBattle state{
      .commands = std::ssize(commands),
      .timeout = request.timeout_seconds > 0 ? std::chrono::seconds{request.timeout_seconds} : kUsualTimeout};
  state.expires_at = battle.row.created_at + state.timeout;
  once.write(app, [&](Connection& db) {
    save_battle(db, battle);
    state.battle_seq = battle.row.seq;
    store::insert_open_battle(db, state, commands);
    return open_receipt(battle.row.id, state);
  });
  Viewed viewed = view_open(battle.row, game, state.expires_at, viewing);
  if (!issued) lease_game(app, battle.row.id).keep(std::move(game), request.ruleset.compiled);
  return viewed;
}

Viewed give_command(App& app, std::string_view id, const Json& document, const Viewing& viewing, const Once& once) {
  return with_open_game(app, id, [&](OpenGame& open) {
    // The call that held the battle until now may have been this one's twin.
    once.check(app);
    const Command command = read_callers_command(document);
    open.expire_if_overdue();
    require_waiting(app, open);
    if (viewing.view) refuse_for_other_side(open.game(), command, *viewing.view);
    refuse_if(open.play(command, once));
    if (open.is_open()) return view_open(open.row(), open.game(), open.state().expires_at, viewing);
    return view_finished(app, load_battle(app, id, viewing.with_events), viewing);
  });
}

std::string preview_command(App& app, std::string_view id, const Json& document) {
  OpenGame open{app, id};
  const Command command = read_callers_command(document);
  require_waiting(app, open);
  JsonWriter out;
  refuse_if(write_forecast(out, open.game(), command));
  return out.take();
}

}  // namespace riposte
