#pragma once

#include <string>
#include <utility>
#include <vector>

#include "resolver/read/command.hpp"
#include "resolver/state/setup.hpp"

// A request's keys, described as those of a ruleset are.
namespace riposte::reader {

/// Text of 1 to 128 characters that the engine never sees.
struct GameId {
  std::string text;
};

/// The same, but an arena's `attacker.` or `defender.` in front does not count toward its length.
struct UnitName {
  std::string text;
};

struct UnitFields {
  static constexpr std::string_view kName = "unit";
  static constexpr std::string_view kDoc = "A unit in a request.";

  UnitName id;
  UnitSpec spec;
  ChargesSpent charges_spent;
  UnitName owner;

  void describe(auto& field) {
    const UnitSpec* base = nullptr;
    field.required("id", id, "Unique across both sides.");
    field.optional("template", base, "The template whose keys lie beneath its own.");
    if (base != nullptr) spec = *base;
    spec.describe(field);
    field.optional("charges_spent", charges_spent,
                   "By skill: how many fewer charges it starts with than its skills, template and equipment give.");
    field.optional("owner", owner, "The id of another unit of its side, whose [pet](mechanics.md#rosters) it is.");
  }
};

struct Roster : std::vector<UnitFields> {};

struct SideFields {
  static constexpr std::string_view kName = "side";
  static constexpr std::string_view kDoc = "The party or the enemy.";

  static constexpr auto kControlNames = std::to_array<std::string_view>({"auto", "commands", "client", "search"});
  static constexpr std::int32_t kUsualPlayouts = 200;

  GameId id;
  Roster units;
  SideSpec spec;
  Control control = Control::kAuto;

  void describe(auto& field) {
    Tags unread;
    field.optional("id", id, "The game's own id of that player or stage. It is in neither events nor digest.");
    field.required("units", units, "In the order that breaks ties.");
    field.optional("control", choice(control, kControlNames),
                   "Who chooses: the engine (`auto`, the default), `commands` to the service, the game's `client`, or "
                   "a [`search`](../backend/lookahead.md#the-search).");
    field.optional("playouts", whole(spec.playouts, 2, limits::kPlayouts),
                   "The strength of a `search`: how many futures it tries for each choice. Default: 200.");
    field.check(control == Control::kSearch || !field.has("playouts"), "playouts",
                R"('playouts' needs "control": "search")");
    if (control == Control::kSearch && spec.playouts == 0) spec.playouts = kUsualPlayouts;
    field.optional("resources", spec.resources, "Its `shared` resources at the start, if not their `start`.");
    field.optional("variables", spec.variables, "Its variables at the start, if not their `start`.");
    field.optional("buffs", spec.buffs, "Buffs with `covers` that it starts with, as if added to its first unit.");
    field.labels(unread);
  }
};

/// It is read before the rest, which depends on it.
struct RulesetField {};

struct Seed {
  std::optional<std::uint64_t> value;
};

struct SearchTags {
  std::vector<std::pair<std::string, std::string>> pairs;
};

struct CommandList {
  std::optional<std::vector<Command>> commands;
};

struct CutShort {
  static constexpr std::string_view kName = "cut_short";
  static constexpr std::string_view kDoc = "Where a battle of revision 1 reached the limit on work.";

  std::int32_t events = 0;
  std::int32_t rounds = 0;

  void describe(auto& field) {
    field.required("events", whole(events, 2, limits::kEvents), "The length of its log.");
    field.required("rounds", whole(rounds, 0, limits::kRounds), "The round that it had reached.");
  }
};

struct RequestFields {
  static constexpr std::string_view kName = "request";
  static constexpr std::string_view kDoc = "A battle to resolve.";

  static constexpr std::int32_t kLongestTimeout = 30 * 24 * 60 * 60;

  std::array<SideFields, 2> sides;
  EncounterChoice encounter;
  Seed seed;
  Seed reward_seed;
  SearchTags tags;
  CommandList commands;
  std::int32_t timeout_seconds = 0;
  /// 0 when not given.
  std::int32_t engine = 0;
  std::optional<CutShort> cut_short;

  void describe(auto& field) {
    RulesetField ruleset;
    std::string_view schema;
    field.optional("$schema", schema, "For editors. It is not read.");
    field.optional(
        "ruleset", ruleset,
        "A stored ruleset as `name` or `name@3`, or a whole one. Required, unless a command gives `--ruleset`.");
    field.required("party", sides[0], "The side that wins ties.");
    field.required("enemy", sides[1], "The other side.");
    const auto has = [&](Control control) { return sides[0].control == control || sides[1].control == control; };
    field.check(!has(Control::kSearch) || !has(Control::kClient), "enemy",
                "the search can't play against a 'client', whose claim would choose for it; use 'commands'");
    field.optional("encounter", encounter,
                   "The grid, waves and objectives: an id, or one written out in place. Default: `battle.encounter`.");
    field.optional("seed", seed, "The same seed gives the same battle. Default: one from the system's entropy.");
    field.optional("reward_seed", reward_seed,
                   "The dice of the rewards alone. Default: they follow from `seed`, or for a `client` from a secret.");
    field.optional("tags", tags, "Text to search by. It is in neither events nor digest.");
    field.optional("commands", commands, "The commands of a battle that has been played, to play it again.");
    field.optional("engine", whole(engine, kFirstRevision, kEngineRevision),
                   "The revision of the engine that plays it. Default: the newest, or 1 if it brings `commands`.");
    field.optional(
        "cut_short", cut_short,
        "`/input` writes it, so that the battle ends in the same place. Release 0.1.0 counted work otherwise.");
    field.check(!cut_short || revision().replays_to_stored_length, "cut_short", "only a battle of revision 1 has this");
    field.optional("timeout_seconds", whole(timeout_seconds, 1, kLongestTimeout),
                   "How long the service waits for a command or a client's result.");
  }

  Revision revision() const { return {engine != 0 ? engine : (commands.commands ? kFirstRevision : kEngineRevision)}; }
};

}  // namespace riposte::reader
