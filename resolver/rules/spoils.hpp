#pragma once

#include "resolver/rules/definition.hpp"
#include "resolver/rules/trigger.hpp"

// What a battle is worth. It is all worked out afterwards, so none of it can change the fight.
namespace riposte {

struct LootEntry {
  static constexpr std::string_view kName = "loot_entry";
  static constexpr std::string_view kDoc = "One thing that a roll of a loot table may give.";

  Symbol item = Symbol::kNone;
  Formula weight{kOne};
  Formula count{kOne};

  void describe(auto& field) {
    field.optional("item", item, "The game's own id of it. Default: nothing.");
    field.optional("weight", weight, "Its share of the chance. Default: 1.");
    field.optional("count", count, "Default: 1.");
  }
};

struct LootTable : Definition {
  static constexpr std::string_view kName = "loot_table";
  static constexpr std::string_view kDoc =
      "What a beaten unit or a won encounter gives. `self` is that unit, or the party's first.";

  Formula rolls{kOne};
  std::vector<LootEntry> entries;

  void describe(auto& field) {
    field.optional("rolls", rolls, "How many entries are drawn, each anew, up to 1,000. Default: 1.");
    field.required("entries", entries, "What a roll may give.");
    field.labels(tags);
  }
};

struct ScoreRule {
  static constexpr std::string_view kName = "score_rule";
  static constexpr std::string_view kDoc =
      "Points for the side of an event's source, but not for damage or a death on its own side. Units are read as the "
      "battle ends.";

  Moment moment;
  Formula points;

  void describe(auto& field) {
    field.required("on", MomentField{moment, Phase::kOn}, "The type of event.");
    const bool has_source = moment.event == nullptr || (moment.phase == Phase::kOn && moment.event->has_source());
    field.check(has_source, "on", "only an event with a source can score");
    field.required(
        "points", points, "`event` is the event, and `self` its source.",
        field.scope().without_dice().with_event(moment.event != nullptr ? moment.event : &spec_of(EventType::kDamage)));
  }
};

/// Numbers that a game names for itself, such as stars.
struct Results {
  /// What their formulas read as if from a `let`.
  static constexpr auto kOutcomeNames = std::to_array<std::string_view>({"won", "lost"});

  Values values;

  void describe_in(auto& field, std::string_view doc) {
    const std::vector<std::string_view> outcomes{kOutcomeNames.begin(), kOutcomeNames.end()};
    Scope scope = field.scope().without_dice();
    scope.lets = &outcomes;
    field.optional("results", values, doc, scope);
    field.check(values.formulas.size() <= limits::kResults, "results", "too many: the limit is 64 results");
  }
};

}  // namespace riposte
