#pragma once

#include <array>
#include <span>
#include <vector>

#include "resolver/battle/setup.hpp"
#include "resolver/battle/stack.hpp"
#include "resolver/battle/unit.hpp"
#include "resolver/core/dice.hpp"
#include "resolver/log/log.hpp"

namespace riposte {

/// One cached quantity of one unit.
struct CachedQuantity {
  static constexpr std::uint64_t kUntilInvalidated = ~std::uint64_t{0};

  Fixed value;
  /// It is good while `Battle::epoch` is no later than this.
  std::uint64_t good_until = 0;
  /// For a base: the unit's own value, its growth and its equipment.
  Fixed given;
};

/// A modifier as it applies now, stacks included.
struct AppliedModifier {
  Modifier::Kind kind = Modifier::Kind::kAdd;
  Symbol group = Symbol::kNone;
  Fixed amount;

  Fixed neutral() const { return kind == Modifier::Kind::kMultiply ? kOne : kZero; }
  bool rises() const { return amount > neutral(); }
};

/// Where the battle stands among its queued steps.
struct Queue {
  enum class Step : std::uint8_t {
    kBattleStart,
    kRoundStart,
    kTurnStart,
    kAct,
    kTurnEnd,
    kTurnCountdown,
    kRoundEnd,
    kRoundCountdown,
    kRoundLimit
  };

  Step next = Step::kBattleStart;
  std::vector<UnitId> order;
  std::uint32_t turn = 0;
  Seq round_start = 0;
  Seq turn_start = 0;
};

/// Thrown through the engine when a battle has used up its work or its events. The queue catches it.
struct WorkLimitReached {};

/// The whole state of a battle, dice and log included. A copy is a fork. The setup must outlive it.
struct Battle {
  const Setup* setup = nullptr;
  const Ruleset* rules = nullptr;
  Dice dice;

  std::int32_t round = 0;
  /// None while it goes on.
  Symbol outcome = Symbol::kNone;
  Symbol reason = Symbol::kNone;
  std::int64_t work = 0;

  IdVector<UnitId, Unit> units;
  /// By side, in the order listed.
  std::array<std::vector<UnitId>, 2> members;
  std::array<std::int32_t, 2> living{};
  bool someone_dying = false;

  std::vector<Gauge> resources;
  std::vector<CachedQuantity> quantities;
  /// Rises with every change that a formula could see.
  std::uint64_t epoch = 1;
  bool caps_may_have_moved = false;

  /// The first is a placeholder for `InstanceId::kNone`.
  IdVector<InstanceId, Instance> instances{1};
  std::vector<Fixed> cells;
  /// The unions over all buffs that there have been.
  Ears ears;
  Ears far_ears;

  Queue queue;
  Stack stack;
  /// The first of each is a placeholder: for no tags, and for the event that is about to land.
  std::vector<TagLink> tag_links{1};
  std::vector<Event> drafts{1};
  /// Scratch space, for ranking units and for folding modifiers.
  std::vector<AppliedModifier> applied_modifiers;
  std::vector<std::pair<Fixed, UnitId>> ranked;

  std::vector<Event> events;
  std::vector<Detail> details;
  std::vector<UnitView> views;

  bool over() const { return outcome != Symbol::kNone; }
  const Event& event(EventRef ref) const { return ref.is_draft ? drafts[ref.index] : events[ref.index]; }
  std::span<const Detail> details_of(const Event& of) const {
    return {details.data() + of.details.begin, of.details.size()};
  }
  Gauge& resource(UnitId unit, ResourceId id) { return resources[units[unit].resources + index_of(id)]; }

  void spend_work(std::int64_t amount = 1) {
    work += amount;
    if (work > limits::kWork) [[unlikely]] {
      throw WorkLimitReached{};
    }
  }
};

}  // namespace riposte
