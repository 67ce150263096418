#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolver/api/game.hpp"

namespace riposte {

/// What a client says that it played, and what came of it.
struct Claim {
  struct Attribute {
    std::string unit;
    std::string name;
    Fixed value;
  };

  std::vector<Command> commands;
  std::string outcome;
  std::string digest;
  /// Any of the units' attributes at `battle_start`.
  std::vector<Attribute> attributes;
  /// From round 1, as many as it likes.
  std::vector<std::string> round_digests;
};

/// Reads `{"commands", "claimed": {"outcome", "digest", "attributes": {UNIT: {NAME: 1}}, "round_digests": []}}`.
/// Faults go to the input's `faults()`.
Claim read_claim(const Input& input);

struct Verification {
  /// A JSON object with `kind` and `detail`; empty when the claim holds. The kinds, in the order that they are found:
  /// `attribute`; `round_digest`, `illegal_command`, `too_few_commands` or `too_many_commands`, whichever comes first
  /// in the battle; `outcome`; `digest`.
  std::string first_difference;
  /// The engine's own. If the claim does not hold, the client's side has forfeited.
  Result result;
  /// Those that give `result`.
  std::vector<Command> commands;
};

Verification verify(const Request& request, std::uint64_t seed, const Claim& claim);

/// Another revision than the request's own under which the claim holds, if there is one.
std::optional<int> other_revision_of(const Claim& claim, Request request, std::uint64_t seed);

/// What became of a command under rules that it was not given under.
struct CommandFate {
  std::size_t index = 0;
  /// Why it was illegal, so that the unit chose by itself; or `unused`.
  std::string reason;
  std::string detail;
};

struct Reenactment {
  Result result;
  /// Only those that were not played as given.
  std::vector<CommandFate> fates;
};

/// Plays a request's commands under rules that may differ from those they were given under. Each unit follows its own
/// commands in order, whatever their turns, and chooses by itself where one is illegal or none is left.
Reenactment reenact(const Request& request, std::uint64_t seed);

}  // namespace riposte
