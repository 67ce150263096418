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
  app.db.read([&](Connection& db) {
    row_ = require_battle_row(db, id);
    if (!is_open()) return lease_.drop();
    state_ = store::find_open_battle(db, row_.seq).value();
    if (lease_.game() == nullptr || std::ssize(game().commands()) != state_.commands ||
        lease_.edits() != state_.edits) {
      stored = open_blob(db, row_);
    }
  });
  if (!stored) return;
  const Request request = request_to_replay(app, *stored);
  lease_.keep(request.commands ? play_commands(request, row_.seed, *request.commands)
                               : Game{request, row_.seed, Game::Start::kHold},
              request.ruleset.compiled, state_.edits);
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
    if (!store::append_commands(db, state_, texts, asks_anew ? std::optional{next.expires_at} : std::nullopt))
      throw Overtaken{};
    if (round != row_.rounds) {
      BattleRow row = require_battle_row(db, row_.id);
      row.rounds = round;
      store::update_battle(db, row);
    }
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
    if (!store::close_open_battle(db, state_)) throw Overtaken{};
    BattleRow row = require_battle_row(db, row_.id);
    row.status = BattleStatus::kFinished;
    row.outcome = result.outcome;
    row.rounds = result.rounds;
    row.tallies = tallies;
    row.verdict = ending.verdict;
    store::update_battle(db, row, blob);
    announce_finish(db, row, entry);
    ended = std::move(row);
    return ended.id;
  });
  count_battle(result);
  row_ = std::move(ended);
  lease_.drop();
  app_.topics.publish(battle_topic(row_.id));
  app_.topics.publish(kFinishesTopic);
}

}  // namespace riposte
