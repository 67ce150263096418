#pragma once

#include <set>

#include "service/battles/battles.hpp"
#include "service/retention/erase.hpp"

namespace riposte {

/// What became of an id in one battle or filter. A place is a JSON Pointer into the battle's input, with `*` for each
/// index, and it goes no deeper than the first key of a `meta`.
struct Findings {
  bool changed = false;
  /// The keys of the battle's tags that were changed.
  std::vector<std::string> tags;
  /// Where the id stands, but may be a stage's or an amount, and the caller has not said.
  std::set<std::string> other_places;
  /// What the battle depends on.
  std::set<std::string> kept;
  bool is_damaged = false;
};

/// Takes one player out of records, so that the battles among them still replay.
class Scrubber {
 public:
  Scrubber(App& app, const ErasureOrder& order);

  /// Whether the battle's blob is worth opening.
  bool may_concern(BattleRow row) const;

  /// Each as it is stored now, if it still is. With `stores`, call it in a write.
  std::vector<Findings> scrub_battles(Connection& db, std::span<const BattleRow> seen, bool stores) const;

  /// An impact job's.
  Findings scrub_filter(Json& filter) const;
  /// A battle's or an attack's, as JSON.
  void scrub_tags(std::string& json, Findings& findings) const;
  /// Whether the id that stands there is to go.
  bool is_theirs(const std::string& place, Findings& findings) const;
  /// Whether an erasure would change the row.
  bool names_them(BattleRow row) const;

 private:
  class Labels;

  /// Changes both.
  Findings scrub_battle(BattleRow& row, std::string& blob) const;

  bool is_their_tag(std::string_view key, Findings& findings) const;
  /// Gives the sides that are the player's.
  std::array<bool, 2> scrub_row(BattleRow& row, Findings& findings) const;

  App& app_;
  const ErasureOrder& order_;
  const std::string& id_;
  /// It may be a stage's or an amount; so may what `[erased]` has replaced.
  bool is_ambiguous_;
};

}  // namespace riposte
