#pragma once

#include "resolver/analysis/totals.hpp"
#include "resolver/log/event_types.hpp"
#include "resolver/log/log.hpp"
#include "resolver/mechanics/results.hpp"

namespace riposte::simulation {

/// Adds up finished battles of one setup, in one pass over the events of each. Once warm, it allocates nothing.
class Accumulator {
 public:
  explicit Accumulator(const Setup& setup);

  Outcome add(Battle& battle, std::int64_t run);
  const Totals& totals() const { return totals_; }

 private:
  static constexpr std::uint32_t kNowhere = std::numeric_limits<std::uint32_t>::max();

  /// Where a buff's instance is counted while it lasts.
  struct Held {
    std::uint32_t place = kNowhere;
    std::uint32_t column = 0;
  };

  void read(const Battle& battle, const Event& event);
  void add_results(Battle& battle);
  void meet(const UnitView& view);
  void hold(UnitId bearer, Symbol name, std::size_t instance);
  void release(Held& held);
  /// Adds to the source's effects, and to those of the skill or buff that `event` names.
  void credit(const Battle& battle, const Event& event);

  UnitTotals& unit(UnitId id) { return totals_.units[places_[id]]; }
  SkillTotals& skill(const Event& event) {
    return at_or_new(unit(event.source).skills, totals_.skill_columns.of(event.skill()));
  }
  BuffTotals& buff(UnitId id, Symbol name) { return at_or_new(unit(id).buffs, totals_.buff_columns.of(name)); }

  Totals totals_;
  std::vector<NamedResult> results_;
  /// The events that show whole units, which is how a unit and its first buffs enter the log.
  EventMask showing_units_;
  /// For the run being read: each unit's place in the totals, and each instance's.
  IdVector<UnitId, std::uint32_t> places_;
  std::vector<Held> instances_;
};

}  // namespace riposte::simulation
