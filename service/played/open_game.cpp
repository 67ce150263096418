#include "service/played/open_game.hpp"

#include <fmt/format.h>

#include "resolver/api/searching.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/base/metrics.hpp"
#include "service/base/problem.hpp"
#include "service/battles/battle_tallies.hpp"
#include "service/played/downtime.hpp"
#include "service/played/feed.hpp"

namespace riposte {

LiveGames::Lease lease_game(App& app, std::string_view id) {
  return {app.games, id, static_cast<std::size_t>(app.settings.game_cache_mib) << 20U};
}

std::string battle_topic(std::string_view id) { return fmt::format("battle {}", id); }

std::string open_receipt(std::string_view id, const OpenBattle& state) {
  return fmt::format("{} {} {}", id, state.commands, state.expires_at.time_since_epoch().count());
}

std::vector<std::string> command_texts(std::span<const Command> commands) {
  std::vector<std::string> texts;
  texts.reserve(commands.size());
  for (const Command& command : commands) {
    JsonWriter out;
    write_command(out, command);
    texts.push_back(out.take());
  }
  return texts;
}

OpenGame::OpenGame(App& app, std::string_view id) : app_(app), lease_(lease_game(app, id)) {
  std::optional<StoredBattle> stored;
  std::string missed;
  app.db.read([&](Connection& db) {
    row_ = require_battle_row(db, id);
    if (!is_open()) return lease_.drop();
    state_ = store::find_open_battle(db, row_.seq).value();
    const std::int64_t taken = lease_.game() == nullptr ? 0 : std::ssize(game().commands());
    if (lease_.game() == nullptr || taken > state_.commands || lease_.edits() != state_.edits) {
      stored = open_blob(db, row_);
    } else if (taken < state_.commands) {
      missed = store::open_battle_commands(db, row_.seq, taken);
    }
  });
  if (!missed.empty()) catch_up(Json::parse(missed));
  if (!stored) return;
  const Request request = request_to_replay(app, *stored);
  lease_.keep(request.commands ? play_commands(request, row_.seed, *request.commands)
                               : Game{request, row_.seed, Game::Start::kHold},
              request.ruleset.compiled, state_.edits);
}

OpenGame::~OpenGame() {
  // It may have been stopped anywhere.
  if (TaskPace::was_interrupted()) lease_.drop();
}

void OpenGame::catch_up(const Json& commands) {
  try {
    Faults faults;
    for (const Input& command : Input{commands, faults}.items()) {
      if (const auto refusal = game().play(read_command(command), Game::Source::kRecord))
        throw std::runtime_error("a stored command is refused: " + refusal->fault.detail);
    }
  } catch (...) {
    lease_.drop();
    throw;
  }
}

std::optional<Refusal> OpenGame::play(const Command& command, const Once& once) {
  try {
    const std::vector<Game::Due> asked = game().due();
    if (auto refusal = game().play(command)) return refusal;
    search_on(game());
    if (game().over()) {
      finish({.result = game().result(), .commands = game().commands()}, once);
    } else {
      store_new_commands(game().due().back().turn > asked.back().turn, once);
    }
    return std::nullopt;
  } catch (...) {
    lease_.drop();
    throw;
  }
}

void OpenGame::store_new_commands(bool asks_anew, const Once& once) {
  OpenBattle next = state_;
  next.commands = std::ssize(game().commands());
  // One side's declaration buys the other no time.
  if (asks_anew) next.expires_at = app_.now() + next.timeout;
  const std::vector<std::string> texts = command_texts(std::span{game().commands()}.subspan(state_.commands));
  const int round = game().round();
  once.write(app_, [&](Connection& db) {
    store::lock_battle(db, row_.id);
    if (!store::append_commands(db, state_, texts, asks_anew ? std::optional{next.expires_at} : std::nullopt))
      throw Overtaken{};
    if (round != row_.rounds) store::set_battle_rounds(db, row_.seq, round);
    return open_receipt(row_.id, next);
  });
  state_ = next;
  row_.rounds = round;
  app_.topics.publish(battle_topic(row_.id));
}

void OpenGame::expire_if_overdue() {
  if (!is_open()) return;
  const bool is_overdue = app_.now() >= state_.expires_at;
  // A call shows that the service is up. If this moves the deadline, the ending below is overtaken.
  if (is_overdue || metrics().takes_writes()) note_uptime(app_);
  if (!is_overdue) return;
  if (const auto refusal = play(game().forfeit(Command::Kind::kTimeout), {}))
    throw std::logic_error(refusal->fault.detail);
}

void OpenGame::finish(const Ending& ending, const Once& once) {
  const Result& result = ending.result;
  const std::string first_blob = app_.db.read([&](Connection& db) { return store::battle_blob(db, row_.seq); });
  Json input = Json::parse(unpack_battle(first_blob).input);
  set_commands(input, ending.commands);
  if (ending.reward_seed) input.set("reward_seed", Json::number(static_cast<std::int64_t>(*ending.reward_seed)));
  const std::string blob = pack_battle({.input = input.dump(), .result = encode_result(result)});
  const std::string tallies = pack_tallies(result);
  const BattleFinish entry{.finished_at = app_.now(), .claim_hash = ending.claim_hash};
  BattleRow ended;
  once.write(app_, [&](Connection& db) {
    store::lock_battle(db, row_.id);
    if (!store::close_open_battle(db, state_)) throw Overtaken{};
    const BattleRow before = require_battle_row(db, row_.id);
    BattleRow row = before;
    row.status = BattleStatus::kFinished;
    row.outcome = result.outcome;
    row.rounds = result.rounds;
    row.tallies = tallies;
    row.verdict = ending.verdict;
    store::update_battle(db, before, row, blob);
    store::add_result(db, ResultKind::kBattle, row.seq, entry.finished_at);
    announce_finish(db, row, entry);
    ended = std::move(row);
    return ended.id;
  });
  count_battle(result);
  row_ = std::move(ended);
  lease_.drop();
  app_.topics.publish(battle_topic(row_.id));
  app_.topics.publish(kFinishesTopic);
  app_.topics.publish(kResultsTopic);
}

}  // namespace riposte
