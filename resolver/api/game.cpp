#include "resolver/api/game.hpp"

#include <fmt/format.h>

#include "resolver/api/battle_result.hpp"
#include "resolver/api/choices.hpp"
#include "resolver/core/text.hpp"
#include "resolver/log/digest.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/ending.hpp"
#include "resolver/scheduler/game_master.hpp"
#include "resolver/scheduler/queue.hpp"

namespace riposte {
namespace {

Refusal stale(std::string detail) {
  return {.stale = true, .reason = "stale_turn", .fault = {"/turn", std::move(detail)}};
}

bool comes_before_first_step(const Command& command) { return command.is_forfeit() && command.turn == 0; }

Symbol reason_of(const Command& ending) {
  if (ending.kind == Command::Kind::kSurrender) return word("surrender");
  return ending.kind == Command::Kind::kTimeout ? word("timeout") : word("invalid_claim");
}

void swap_logs(Battle& battle, Log& log) {
  battle.sink.events.swap(log.events);
  battle.sink.details.swap(log.details);
  battle.sink.views.swap(log.views);
}

}  // namespace

Game::Game(const Request& request, std::uint64_t seed, Start start)
    : setup_(request.setup), battle_(std::make_unique<Battle>(new_battle(*setup_, Dice{seed}, request.bounds))) {
  battle_->questions.commanded = {request.control[0] != Control::kAuto, request.control[1] != Control::kAuto};
  standing_.log.names = names_of(*setup_);
  standing_.log.unit_ids = unit_names(*battle_);
  if (start == Start::kRun) run_on();
}

Game::Game(const Game& other)
    : setup_(other.setup_),
      battle_(std::make_unique<Battle>(*other.battle_)),
      commands_(other.commands_),
      standing_(other.standing_),
      tallied_(other.tallied_) {}

Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

bool Game::over() const { return battle_->over(); }
int Game::engine() const { return setup_->revision.number; }
int Game::round() const { return battle_->round; }
std::size_t Game::event_count() const { return battle_->next_seq; }

void Game::run_on() {
  run(*battle_);
  if (standing_.log.unit_ids.size() != battle_->units.size()) standing_.log.unit_ids = unit_names(*battle_);
}

std::optional<UnitId> Game::find_unit(std::string_view id) const {
  const auto& ids = standing_.log.unit_ids;
  const auto found = std::ranges::find(ids, id);
  return found == ids.end() ? std::nullopt : std::optional{static_cast<UnitId>(found - ids.begin())};
}

std::optional<Side> Game::side_of(std::string_view unit) const {
  const std::optional<UnitId> id = find_unit(unit);
  return id ? std::optional{battle_->units[*id].side} : std::nullopt;
}

std::optional<Refusal> Game::play(Command command, Source source) {
  const bool is_held = battle_->queue.next == Queue::Step::kBattleStart;
  if (is_held && !comes_before_first_step(command)) run_on();
  if (over()) return Refusal{.stale = true, .reason = "battle_over", .fault = {"", "the battle is over"}};
  const std::vector<Due> open = due();
  if (command.turn && !(is_held && comes_before_first_step(command)) &&
      std::ranges::count(open, *command.turn, &Due::turn) == 0) {
    return stale(fmt::format("turn {} is not open; the battle waits for turn {}", *command.turn, open.front().turn));
  }
  if (auto refusal = command.is_an_answer() ? play_choice(command, source) : play_for_side(command)) return refusal;
  commands_.push_back(std::move(command));
  run_on();
  return std::nullopt;
}

std::optional<Refusal> Game::play_choice(Command& command, Source source) {
  Question& question = *std::ranges::find(battle_->questions.open, command.turn.value_or(0), &Question::turn);
  if (auto refusal = answer_question(*battle_, standing_.log.unit_ids, question, command, source)) return refusal;
  // A replay would heed names that this answer passed over.
  if (question.answer.targets.empty()) command.targets.clear();
  return std::nullopt;
}

std::optional<Refusal> Game::play_for_side(const Command& command) {
  Questions& questions = battle_->questions;
  if (command.side && !questions.commanded[index_of(*command.side)]) {
    return Refusal{.reason = "not_commanded",
                   .fault = {"/side", fmt::format("the {} is on auto-play", name_of(*command.side))}};
  }
  if (command.side && setup_->sides[index_of(*command.side)].playouts > 0) {
    return Refusal{.reason = "not_commanded",
                   .fault = {"/side", fmt::format("the search plays the {}", name_of(*command.side))}};
  }
  if (command.kind != Command::Kind::kHandOver) {
    const Symbol winner =
        !command.side ? word("draw") : (*command.side == Side::kParty ? word("enemy") : word("party"));
    end_battle(*battle_, winner, reason_of(command));
    return std::nullopt;
  }
  questions.commanded[index_of(*command.side)] = false;
  for (Question& question : questions.open) question.answered |= battle_->units[question.unit].side == command.side;
  return std::nullopt;
}

std::vector<Game::Due> Game::due() const {
  std::vector<Due> due;
  for (const Question& question : battle_->questions.open) {
    if (!question.answered && !over())
      due.push_back({question.turn, standing_.log.unit_ids[question.unit], battle_->units[question.unit].side,
                     question.is_of_side});
  }
  return due;
}

Command Game::forfeit(Command::Kind kind) const {
  const std::vector<Due> open = due();
  std::array<bool, 2> late{};
  for (const Due& each : open) late[index_of(each.side)] = true;
  if (open.empty()) late = battle_->questions.commanded;
  Command command{.kind = kind, .turn = open.empty() ? 0 : open.front().turn};
  if (late[0] != late[1]) command.side = late[0] ? Side::kParty : Side::kEnemy;
  return command;
}

void Game::write_waiting(JsonWriter& out, std::optional<Side> viewer) {
  out.begin_array();
  for (const Question& question : battle_->questions.open) {
    if (!question.answered && !over()) write_question(out, *battle_, standing_.log.unit_ids, question, viewer);
  }
  out.end_array();
}

void Game::inspect(const std::function<void(const Result&)>& read) {
  Battle& battle = *battle_;
  update_result(battle, standing_, std::exchange(tallied_, battle.next_seq));
  swap_logs(battle, standing_.log);
  try {
    if (over() && standing_.digest.empty()) standing_.digest = digest_of(standing_.log);
    read(standing_);
  } catch (...) {
    swap_logs(battle, standing_.log);
    throw;
  }
  swap_logs(battle, standing_.log);
}

Result Game::result() {
  Result copy;
  inspect([&](const Result& standing) { copy = standing; });
  return copy;
}

const Result& Game::view(Side side) {
  SideView& view = views_[index_of(side)];
  inspect([&](const Result& standing) { view.catch_up(standing, *battle_->rules); });
  return view.result();
}

std::size_t Game::footprint() const {
  // A unit's lists, its two views and its entry in the request.
  constexpr std::size_t kPerUnit = 2'300;
  // Its place in its bearer's list, and in each of that unit's views.
  constexpr std::size_t kPerBuff = 130;
  // Its place in a pile, and in each of its unit's views.
  constexpr std::size_t kPerCard = 200;
  const auto bytes = [](const auto& items) { return items.capacity() * sizeof(*items.begin()); };
  const Battle& battle = *battle_;
  const std::size_t of_units =
      battle.units.size() * kPerUnit + battle.instances.size() * kPerBuff + battle.cards.all.size() * kPerCard;
  std::size_t of_views = 0;
  for (const SideView& view : views_) {
    const Log& log = view.result().log;
    if (!log.events.empty()) of_views += bytes(log.events) + bytes(log.details) + of_units;
  }
  return sizeof(Game) + sizeof(Battle) + bytes(battle.sink.events) + bytes(battle.sink.details) +
         bytes(battle.instances) + bytes(battle.cells) + bytes(battle.cache.quantities) +
         bytes(battle.cache.live_quantities) + bytes(battle.stack.frames) + bytes(commands_) + of_units + of_views;
}

void Game::adjust(const Adjustment& adjustment) {
  using enum Adjustment::Kind;
  Battle& battle = *battle_;
  const auto& ids = standing_.log.unit_ids;
  const std::optional<UnitId> unit = find_unit(adjustment.unit);
  if (over()) throw InvalidInput("", "the battle is over");
  if (battle.stack.asking.inputs != nullptr) throw InvalidInput("", "a skill is under way; answer its choice first");
  if (!unit)
    throw InvalidInput("",
                       unknown_name("unit", adjustment.unit, std::vector<std::string_view>{ids.begin(), ids.end()}));
  if (battle.units[*unit].place == Place::kGone)
    throw InvalidInput("", quote(adjustment.unit) + " has left the battle");
  const NameTable& buffs = battle.rules->vocabulary.buffs;
  const auto buff = buffs.find(adjustment.buff);
  if (adjustment.kind >= kAddBuff && !buff)
    throw InvalidInput("", unknown_name("buff", adjustment.buff, buffs.names()));
  if (adjustment.kind == kAddBuff && !battle.units[*unit].alive())
    throw InvalidInput("", quote(adjustment.unit) + " is dead");
  const std::int64_t least = adjustment.kind == kHp ? 0 : 1;
  const std::int64_t most = adjustment.kind == kHp ? Fixed::kMaxWhole : limits::kCount;
  if (adjustment.number < least || adjustment.number > most)
    throw InvalidInput("", fmt::format("the number must be from {} to {}", least, most));

  run_aside(battle, [&] {
    const auto number = static_cast<std::int32_t>(std::min<std::int64_t>(adjustment.number, limits::kCount));
    switch (adjustment.kind) {
      case kHp: return game_master::set_hp(battle, *unit, Fixed::from_whole(adjustment.number));
      case kLevel: return game_master::set_level(battle, *unit, number);
      case kAddBuff: return game_master::add_buff(battle, *unit, battle.rules->buffs[*buff], number);
      case kRemoveBuff: return game_master::remove_buff(battle, *unit, battle.rules->buffs[*buff]);
    }
  });
  run_on();
}

Game play_commands(const Request& request, std::uint64_t seed, std::span<const Command> commands) {
  Game game{request, seed, Game::Start::kHold};
  Battle& battle = game.battle();
  // A battle that is to stop at an event may do so before its last commands.
  const auto has_stopped = [&] {
    return request.bounds.last_seq < Bounds::kLastSeq && battle.reason == word("work_limit");
  };
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const std::optional<Refusal> refusal = game.play(commands[i], Game::Source::kRecord);
    if (refusal && !has_stopped())
      throw InvalidInput(fmt::format("/commands/{}{}", i, refusal->fault.pointer), refusal->fault.detail);
  }
  game.run_on();
  if (battle.bounds.work == work::kUnlimited) {
    // Only what had been played is free of the limit. If that was past it, the rest gets the whole limit again.
    const std::int64_t done = battle.work_done();
    battle.bounds.work = limits::kWork;
    battle.work_left = limits::kWork - (done <= limits::kWork ? done : 0);
  }
  return game;
}

}  // namespace riposte
