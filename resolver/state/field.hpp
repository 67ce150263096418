#pragma once

#include <optional>
#include <vector>

#include "resolver/rules/encounter.hpp"
#include "resolver/state/context.hpp"
#include "resolver/state/input_value.hpp"
#include "resolver/state/unit.hpp"

// The state of the battlefield's optional parts. All of it stays empty in a battle that uses none.
namespace riposte {

/// A skill that takes more than one act.
struct CastInProgress {
  enum class Stage : std::uint8_t { kNone, kWindup, kChannel, kRecovery };

  Stage stage = Stage::kNone;
  bool paused = false;
  GridCell aim;
  std::int32_t rank = 1;
  /// This stage's turns, and those that are still to come.
  std::int32_t turns = 0;
  std::int32_t left = 0;
  const Skill* skill = nullptr;
  std::vector<UnitId> targets;
  /// In the order of the skill's costs.
  std::vector<Fixed> paid;
  CardId card = CardId::kNone;
  std::vector<InputValue> inputs;
};

/// What a unit has shown that it will do with its next act.
struct Intent {
  /// A stale one is still shown, and is chosen anew when the step is over.
  enum class Stage : std::uint8_t { kNone, kShown, kStale };

  Stage stage = Stage::kNone;
  const Skill* skill = nullptr;
  /// The node of its behaviour that chose, which may be to move or to wait.
  const BehaviourNode* node = nullptr;
  /// Empty if the skill is to pick them at the act.
  std::vector<UnitId> targets;
};

/// What only some battles keep about a unit.
struct UnitExtras {
  GridCell home;
  std::uint32_t patrol_stop = 0;
  CastInProgress casting;
  Intent intent;
  /// What `order.roll` has given it for the next round.
  std::optional<Fixed> roll;
  /// By unit: how much this one minds it.
  std::vector<Fixed> threat;
  /// The buffs of ground effects that have run their course on it, and that it does not get again by standing there.
  std::vector<const Buff*> run_out;
  /// That of the terrain that it last came to.
  const Buff* terrain_buff = nullptr;
  /// What it has lost with something spent, as it was left, for when it comes back.
  std::vector<KnownSkill> former_skills;
  std::vector<InstanceId> former_passives;
  /// For a result's survivors: the skills with charges that it was given, before any were spent.
  std::vector<KnownSkill> stock;
  /// What each `charges` formula gave it, since the same formula may give another number by the battle's end.
  std::vector<std::pair<const Formula*, std::int32_t>> charges_given;
};

/// A skill of a unit that is joining. Its formulas wait until all the buffs that the unit starts with are in place.
struct PendingSkill {
  UnitId unit = UnitId::kNone;
  const SkillEntry* entry = nullptr;
  /// The unit knew the skill already.
  bool only_adds_charges = false;
};

/// A trap or a ground effect.
struct Zone {
  std::int32_t number = 0;
  std::int32_t rounds = 0;
  UnitId caster = UnitId::kNone;
  Pool affects = Pool::kEnemies;
  bool trap = false;
  const Buff* buff = nullptr;
  std::vector<GridCell> cells;
  /// The same, packed and sorted.
  std::vector<Fixed> index;

  bool covers(GridCell cell) const { return std::ranges::binary_search(index, cell.packed()); }
};

struct Projectile {
  enum class Flight : std::uint8_t { kHoming, kStraight, kPiercing };

  std::int32_t number = 0;
  Flight flight = Flight::kHoming;
  Pool affects = Pool::kEnemies;
  UnitId target = UnitId::kNone;
  /// Cells in a round, and how many of this round's are left.
  std::int32_t speed = 1;
  std::int32_t steps_left = 0;
  /// The last round that it began to fly in.
  std::int32_t round = 0;
  /// For a homing one: the rounds until it arrives.
  std::int32_t rounds_left = 0;
  /// As it was fired, with its `projectile` event as the cause.
  Context context;
  const ActionList* actions = nullptr;
  std::vector<Fixed> values;
  /// The cells ahead of it, the next one last.
  std::vector<GridCell> ahead;
  std::vector<UnitId> struck;
};

struct Field {
  const Encounter* encounter = nullptr;
  const Grid* grid = nullptr;
  /// By cell: the living unit on it.
  std::vector<UnitId> occupants;
  IdVector<UnitId, UnitExtras> extras;
  std::vector<PendingSkill> pending_skills;
  std::vector<Zone> zones;
  std::vector<Projectile> projectiles;
  /// Casters' attributes, as they were when they fired.
  std::vector<Fixed> frozen;
  /// As `next_order` last showed it in this round.
  std::optional<std::vector<UnitId>> next_order;
  std::int32_t zones_placed = 0;
  std::int32_t projectiles_fired = 0;
  std::int32_t wave = 1;
  bool wave_due = false;
  /// Some unit shows its intent.
  bool has_intents = false;
  /// That or a preview of the order may be logged after any step.
  bool looks_ahead = false;
  /// A zone has been laid, or some terrain has a buff.
  bool has_ground_buffs = false;

  UnitId occupant(GridCell cell) const { return occupants[grid->place_of(cell)]; }
  const Terrain* terrain_at(GridCell cell) const { return grid != nullptr ? grid->terrain_at(cell) : nullptr; }
  bool is_free(GridCell cell) const { return grid->is_floor(cell) && occupant(cell) == UnitId::kNone; }
};

}  // namespace riposte
