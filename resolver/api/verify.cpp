#include "resolver/api/verify.hpp"

#include <fmt/format.h>

#include <deque>
#include <map>

#include "resolver/core/text.hpp"
#include "resolver/log/digest.hpp"
#include "resolver/state/setup.hpp"

namespace riposte {
namespace {

JsonWriter difference(std::string_view kind, std::string_view detail) {
  JsonWriter out;
  out.begin_object().member("kind", kind).member("detail", detail);
  return out;
}

std::string mismatch(JsonWriter out, const auto& claimed, const auto& actual) {
  return out.member("claimed", claimed).member("actual", actual).end_object().take();
}

std::optional<Fixed> starting_attribute(const Log& log, const Claim::Attribute& claimed) {
  for (const UnitView& view : log.views_of(log.events.front())) {
    if (log.unit_ids[view.unit] != claimed.unit) continue;
    for (const NamedAmount& attribute : view.attributes) {
      if (log.names[attribute.name] == claimed.name) return attribute.amount;
    }
  }
  return std::nullopt;
}

std::string attribute_difference(const Log& log, const Claim& claim) {
  for (const Claim::Attribute& claimed : claim.attributes) {
    const std::optional<Fixed> actual = starting_attribute(log, claimed);
    if (actual == claimed.value) continue;
    JsonWriter out = difference("attribute", fmt::format("{} of {} {}", quote(claimed.name), quote(claimed.unit),
                                                         actual ? "differs at the start" : "does not exist"));
    out.member("unit", claimed.unit).member("attribute", claimed.name).member("claimed", claimed.value).key("actual");
    return (actual ? out.value(*actual) : out.null()).end_object().take();
  }
  return "";
}

/// Only the first `rounds` were played to their end by the client's commands.
std::string round_difference(const Log& log, const Claim& claim, std::size_t rounds) {
  if (claim.round_digests.empty()) return "";
  const std::vector<std::string> actual = round_digests_of(log);
  for (std::size_t i = 0; i < std::min(rounds, claim.round_digests.size()); ++i) {
    const std::string_view digest = i < actual.size() ? std::string_view{actual[i]} : "";
    if (digest == claim.round_digests[i]) continue;
    JsonWriter out = difference(
        "round_digest", fmt::format("round {} {}", i + 1, digest.empty() ? "was never played" : "went another way"));
    out.member("round", i + 1);
    return mismatch(std::move(out), claim.round_digests[i], digest);
  }
  return "";
}

/// Plays as many as it can.
std::string command_difference(Game& game, std::span<const Command> commands) {
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (game.over()) {
      JsonWriter out = difference("too_many_commands",
                                  fmt::format("the battle was over after {} of {} commands", i, commands.size()));
      return out.member("command", i).end_object().take();
    }
    if (const std::optional<Refusal> refusal = game.play(commands[i])) {
      JsonWriter out = difference("illegal_command", refusal->fault.detail);
      out.member("command", i).member("pointer", fmt::format("/commands/{}{}", i, refusal->fault.pointer));
      return out.member("reason", refusal->reason).end_object().take();
    }
  }
  if (game.over()) return "";
  const Game::Due due = game.due().front();
  JsonWriter out =
      difference("too_few_commands", fmt::format("the commands ran out at turn {}, for {}", due.turn, quote(due.unit)));
  return out.member("command", commands.size()).member("turn", due.turn).member("unit", due.unit).end_object().take();
}

void read_claimed(const Input& input, Claim& claim) {
  constexpr auto kOutcomes = std::to_array<std::string_view>({"party", "enemy", "draw"});
  InputObject claimed{input};
  if (const auto outcome = claimed.required("outcome"); outcome && outcome->choice("outcome", kOutcomes))
    claim.outcome = outcome->json().text();
  if (const auto digest = claimed.required("digest")) claim.digest = digest->id().value_or("");
  if (const auto units = claimed.optional("attributes")) {
    for (const Input& unit : units->entries()) {
      for (const Input& entry : unit.entries())
        claim.attributes.push_back({unit.key(), entry.key(), entry.number().value_or(kZero)});
    }
  }
  if (const auto digests = claimed.optional("round_digests")) {
    for (const Input& digest : digests->items()) claim.round_digests.emplace_back(digest.id().value_or(""));
  }
  claimed.finish();
}

/// The commands that are still to be tried, by whose they are.
struct Script {
  std::map<std::string, std::deque<std::size_t>, std::less<>> by_unit;
  std::array<std::deque<std::size_t>, 2> ends_of_turns;
  std::deque<std::size_t> of_sides;

  explicit Script(std::span<const Command> commands) {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      const Command& command = commands[i];
      if (command.kind == Command::Kind::kEndTurn) {
        ends_of_turns[index_of(*command.side)].push_back(i);
      } else {
        (command.is_of_a_unit() ? by_unit[command.unit] : of_sides).push_back(i);
      }
    }
  }

  /// Of the lists whose commands could answer, the one whose next was given first.
  std::deque<std::size_t>& answers_to(const Game& game, const Game::Due& due) {
    std::deque<std::size_t>* earliest = &by_unit[due.unit];
    const auto consider = [&](std::deque<std::size_t>& list) {
      if (!list.empty() && (earliest->empty() || list.front() < earliest->front())) earliest = &list;
    };
    consider(ends_of_turns[index_of(due.side)]);
    for (auto& [unit, list] : by_unit) {
      if (due.is_of_side && !list.empty() && game.side_of(unit) == due.side) consider(list);
    }
    return *earliest;
  }

  /// Those with a command of their own answer first, or a hand-over would answer for them.
  Game::Due next_of(const std::vector<Game::Due>& open) {
    const auto own = std::ranges::find_if(open, [&](const Game::Due& due) { return !by_unit[due.unit].empty(); });
    return own != open.end() ? *own : open.front();
  }

  /// A side's command comes when a unit has run out of its own. Another side's hand-over is no answer for this one.
  std::optional<std::size_t> take(std::span<const Command> commands, const Game& game, const Game::Due& due) {
    std::deque<std::size_t>& own = answers_to(game, due);
    std::deque<std::size_t>& from = own.empty() ? of_sides : own;
    const auto next = std::ranges::find_if(from, [&](std::size_t i) {
      return commands[i].kind != Command::Kind::kHandOver || commands[i].side == due.side;
    });
    if (next == from.end()) return std::nullopt;
    const std::size_t index = *next;
    from.erase(next);
    return index;
  }
};

}  // namespace

Claim read_claim(const Input& input) {
  Claim claim;
  InputObject object{input};
  if (const auto commands = object.required("commands")) claim.commands = read_commands(*commands);
  for (std::size_t i = 0; i < claim.commands.size(); ++i) {
    refuse_forfeit(claim.commands[i], fmt::format("{}/commands/{}", input.pointer(), i), input.faults());
  }
  if (const auto claimed = object.required("claimed")) read_claimed(*claimed, claim);
  object.finish();
  return claim;
}

namespace {

/// With the battle as far as the claim's commands took it.
Verification play_claim(const Request& request, std::uint64_t seed, const Claim& claim) {
  Game game{request, seed};
  const std::string of_commands = command_difference(game, claim.commands);
  const std::size_t whole_rounds =
      game.over() ? claim.round_digests.size() : static_cast<std::size_t>(std::max(game.round() - 1, 0));
  Verification verification{.result = game.result(), .commands = game.commands()};
  const Result& result = verification.result;

  std::string& first = verification.first_difference = attribute_difference(result.log, claim);
  if (first.empty()) first = round_difference(result.log, claim, whole_rounds);
  if (first.empty()) first = of_commands;
  if (first.empty() && claim.outcome != result.outcome)
    first = mismatch(difference("outcome", "the battle ends another way"), claim.outcome, result.outcome);
  if (first.empty() && claim.digest != result.digest)
    first = mismatch(difference("digest", "the battle's events differ"), claim.digest, result.digest);
  return verification;
}

}  // namespace

Verification verify(const Request& request, std::uint64_t seed, const Claim& claim) {
  Verification played = play_claim(request, seed, claim);
  if (played.first_difference.empty()) return played;
  // Before the first step, so that the claim's commands earn no score either.
  Game lost{request, seed, Game::Start::kHold};
  lost.play(lost.forfeit(Command::Kind::kInvalidClaim));
  return {.first_difference = std::move(played.first_difference), .result = lost.result(), .commands = lost.commands()};
}

std::optional<int> other_revision_of(const Claim& claim, Request request, std::uint64_t seed) {
  const int own = request.setup->revision.number;
  const auto setup = std::make_shared<Setup>(*request.setup);
  request.setup = setup;
  for (int number = kEngineRevision; number >= kFirstRevision; --number) {
    setup->revision = {number};
    if (number != own && play_claim(request, seed, claim).first_difference.empty()) return number;
  }
  return std::nullopt;
}

Reenactment reenact(const Request& request, std::uint64_t seed) {
  const std::span<const Command> commands =
      request.commands ? std::span{*request.commands} : std::span<const Command>{};
  // Such a battle was never played, under any rules.
  if (commands.size() == 1 && commands.front().turn == 0) return {play_commands(request, seed, commands).result(), {}};
  Script script{commands};
  Game game{request, seed};
  std::vector<CommandFate> fates;
  std::vector<bool> tried(commands.size());
  while (!game.over()) {
    const Game::Due due = script.next_of(game.due());
    if (const auto index = script.take(commands, game, due)) {
      tried[*index] = true;
      Command command = commands[*index];
      command.turn = due.turn;
      const std::optional<Refusal> refusal = game.play(command, Game::Source::kRecord);
      if (!refusal) continue;
      fates.push_back({*index, refusal->reason, refusal->fault.detail});
    }
    game.play({.kind = Command::Kind::kAutoChoice, .turn = due.turn, .unit = due.unit});
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (!tried[i]) fates.push_back({i, "unused", "the battle ended before its turn came"});
  }
  std::ranges::sort(fates, {}, &CommandFate::index);
  return {game.result(), std::move(fates)};
}

}  // namespace riposte
