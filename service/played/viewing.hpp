#pragma once

#include "service/base/text_stream.hpp"
#include "service/played/open_game.hpp"
#include "service/rulesets/ruleset_store.hpp"

// Reading a battle that may not have finished.

namespace riposte {

/// What a caller wants of a battle.
struct Viewing {
  bool with_events = true;
  /// Only the events after this one.
  std::optional<std::int64_t> after;
  /// The side whose choices the caller waits for.
  std::optional<Side> side;
  /// Only what this side may know.
  std::optional<Side> view;

  std::size_t first_event() const { return static_cast<std::size_t>(after.value_or(-1) + 1); }
};

struct Viewed {
  std::string id;
  std::string document;
  /// It has finished, or has events after `after`, or a choice for `side`.
  bool has_news = true;
  /// The rest of a long document.
  TextStream more;
};

Viewed view_battle(App& app, std::string_view id, const Viewing& viewing);
/// `stored` is its result from `encode_result`, if that is at hand.
Viewed view_finished(App& app, const BattleRecord& battle, const Viewing& viewing, std::string_view stored = {});
Viewed view_open(const BattleRow& row, Game& game, Time expires_at, const Viewing& viewing);

/// The battle as it stood when a write gave this receipt.
Viewed view_receipt(App& app, std::string_view receipt, const Viewing& viewing);

/// The events so far, for people.
Viewed view_text(App& app, std::string_view id, std::optional<Side> view);

/// Writes how many open battles are played under other rules than this latest version's, and the ids of the first.
void write_battles_behind(JsonWriter& out, App& app, const RulesetVersion& latest);

/// The events so far: all, or those of a side's `view`.
Log battle_log(App& app, std::string_view id, std::optional<Side> view);

}  // namespace riposte
