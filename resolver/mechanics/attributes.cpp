#include "resolver/mechanics/attributes.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte {
namespace {

using Applied = AppliedModifier;

/// In each group only the strongest rise and fall count, and of two equally strong the older.
[[gnu::noinline]] void mark_the_outdone(Battle& battle, std::span<Applied> all) {
  std::vector<Applied*>& grouped = battle.scratch.grouped_modifiers;
  grouped.clear();
  for (Applied& one : all) {
    if (one.group != Symbol::kNone) grouped.push_back(&one);
  }
  const auto contest = [](const Applied* one) { return std::tuple{one->group, one->kind, one->rises()}; };
  std::ranges::sort(grouped, {}, [&](const Applied* one) {
    return std::tuple{contest(one), one->rises() ? -one->amount : one->amount, one};
  });
  for (std::size_t i = 1; i < grouped.size(); ++i) grouped[i]->counts = contest(grouped[i]) != contest(grouped[i - 1]);
}

Fixed within_bounds(const Attribute& rule, AttributeId id, Fixed value, const auto& read) {
  if (rule.max) value = std::min(value, read(*rule.max));
  if (rule.min) value = std::max(value, read(*rule.min));
  return id == AttributeId::kMaxHp ? std::max(round(value), kOne) : value;
}

/// Works out one quantity of one unit.
///
/// One that only a modifier can change is counted when that changes, by `count_change`, and kept until then. Any other
/// shows itself by spending work on the way. It is counted in full at every read, and kept until the next change.
class Computation {
 public:
  Computation(Battle& battle, UnitId unit) : battle_(battle), rules_(*battle.rules), unit_(unit) {}

  Fixed compute(Quantity which) {
    const std::size_t count = rules_.attributes.size();
    const std::size_t index = index_of(which);
    const std::int64_t work_before = battle_.work_left;
    const Fixed value = index < count       ? final_value(static_cast<AttributeId>(index))
                        : index < 2 * count ? base_value(static_cast<AttributeId>(index - count))
                                            : std::max(round(read(rules_.resources[index - 2 * count].max)), kZero);
    Caches& cache = battle_.cache;
    const std::size_t place = cache.place_of(unit_, which);
    if (battle_.work_left == work_before) {
      cache.quantities[place] = value;
    } else {
      battle_.spend_work(uncounted_);
      if (place >= cache.live_quantities.size()) cache.live_quantities.resize(cache.quantities.size());
      // The ceiling keeps quantities that read each other twice over from overflowing in a battle with no limit.
      cache.live_quantities[place] = {value, battle_.epoch(),
                                      std::min(work_before - battle_.work_left, limits::kWork + 1)};
    }
    return value;
  }

  /// Appends them to the battle's scratch space.
  std::span<const Applied> gather_modifiers(AttributeId id) {
    PodVector<Applied>& scratch = battle_.scratch.applied_modifiers;
    const std::size_t first = scratch.size();
    std::size_t grouped = 0;
    for (const auto& [buff, instance] : battle_.units[unit_].buffs) {
      if ((buff->modifies & attribute_bit(id)) == 0) continue;
      for (const Modifier& modifier : buff->modifiers) {
        if (modifier.attribute != id || battle_.instances[instance].muted) continue;
        const Applied applied{modifier.kind, modifier.group, stacked_amount(modifier, instance), instance};
        scratch.push_back(applied);
        grouped += modifier.group != Symbol::kNone ? 1 : 0;
        uncounted_ += modifier.work;
      }
    }
    const std::span all = std::span{scratch}.subspan(first);
    if (grouped > 1) mark_the_outdone(battle_, all);
    return all;
  }

 private:
  Fixed read(const Formula& formula) {
    if (!formula.live) uncounted_ += formula.work;
    return formula.is_constant() ? formula.constant : read(formula, Context::of(unit_));
  }
  Fixed read(const Formula& formula, const Context& context) {
    if (formula.live) battle_.spend_work(formula.work);
    return interpret(battle_, context, formula, kZero, formula.program.data());
  }

  Fixed base_value(AttributeId id) {
    const Attribute& rule = rules_.attributes[id];
    const Fixed given = battle_.given_attribute(unit_, id);
    return rule.derived ? given + read(*rule.derived) : given;
  }

  Fixed final_value(AttributeId id) {
    Fixed value = quantity(battle_, unit_, rules_.vocabulary.base_of(id));
    uncounted_ += work::of_scan(battle_.units[unit_].size);
    if ((battle_.units[unit_].modified & attribute_bit(id)) != 0) value = modified(id, value);
    return within_bounds(rules_.attributes[id], id, value, [this](const Formula& bound) { return read(bound); });
  }

  [[gnu::noinline]] Fixed modified(AttributeId id, Fixed base) {
    const std::span<const Applied> all = gather_modifiers(id);
    if (all.empty()) return base;
    Fixed added;
    Fixed increase;
    for (const Applied& one : all) {
      if (one.kind == Modifier::Kind::kMultiply || !one.counts) continue;
      (one.kind == Modifier::Kind::kAdd ? added : increase) += one.amount;
    }
    Fixed value = increase ? (base + added) * (kOne + increase) : base + added;
    for (const Applied& one : all) {
      if (one.kind == Modifier::Kind::kMultiply && one.counts) value = value * one.amount;
    }
    battle_.scratch.applied_modifiers.cut_back(battle_.scratch.applied_modifiers.size() - all.size());
    return value;
  }

  Fixed stacked_amount(const Modifier& modifier, InstanceId instance) {
    const Fixed each = modifier.amount.is_constant() ? modifier.amount.constant
                                                     : read(modifier.amount, buff_context(battle_, instance, unit_));
    const Fixed stacks = Fixed::from_whole(battle_.instances[instance].stacks);
    if (stacks == kOne) return each;
    return modifier.kind == Modifier::Kind::kMultiply ? Arithmetic{}.power(each, stacks) : each * stacks;
  }

  Battle& battle_;
  const Ruleset& rules_;
  UnitId unit_;
  std::int64_t uncounted_ = work::kSmall;
};

/// Forgets a unit's quantities. If it has never had a modifier, works its plain attributes out again in one pass, which
/// is quicker than finding each missing in turn. They take no work that `work_of_quantities` has not counted.
[[gnu::flatten]] void renew_quantities(Battle& battle, UnitId unit) {
  const Ruleset& rules = *battle.rules;
  Fixed* const cached = &battle.cache.quantities[battle.cache.place_of(unit, Quantity{})];
  std::fill_n(cached, battle.cache.quantity_count, Caches::kUnknown);
  if (battle.units[unit].modified != 0) return;
  const Fixed* const given = &battle.given_attribute(unit, AttributeId{});
  Fixed* const bases = cached + index_of(rules.vocabulary.base_of(AttributeId{}));
  const Context context = Context::of(unit);
  const auto read = [&](const Formula& formula) {
    return formula.is_constant() ? formula.constant : interpret(battle, context, formula, {}, formula.program.data());
  };
  for (const AttributeId id : rules.plain_attributes) {
    const Attribute& rule = rules.attributes[id];
    const std::size_t place = index_of(id);
    bases[place] = rule.derived ? given[place] + read(*rule.derived) : given[place];
    cached[place] = within_bounds(rule, id, bases[place], read);
  }
}

}  // namespace

[[gnu::noinline, gnu::flatten]] Fixed compute_quantity(Battle& battle, UnitId unit, Quantity which) {
  const std::vector<LiveQuantity>& live = battle.cache.live_quantities;
  const std::size_t place = battle.cache.place_of(unit, which);
  if (place >= live.size() || live[place].epoch != battle.epoch()) return Computation{battle, unit}.compute(which);
  battle.spend_work(live[place].work);
  return live[place].value;
}

std::int64_t work_of_quantities(const Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  return battle.rules->quantities_work + unit.modifier_work +
         work::of(battle.rules->attributes.size(), work::of_scan(unit.size));
}

void set_base_attributes(Battle& battle, UnitId unit) {
  const Ruleset& rules = *battle.rules;
  const UnitSpec& spec = *battle.units[unit].form;
  Caches& cache = battle.cache;
  Fixed* const all_given = &battle.given_attribute(unit, AttributeId{});
  const auto given = [=](AttributeId id) -> Fixed& { return all_given[index_of(id)]; };

  cache.objectives_work.reset();
  cache.knows_order = false;
  if (battle.specialisations != nullptr) battle.specialisations->note_change_of_unit(unit);
  std::ranges::transform(rules.attributes, all_given, &Attribute::fallback);
  for (const auto& [id, value] : spec.attributes) given(id) = value;
  for (const auto& [id, growth] : spec.growth) given(id) += growth * Fixed::from_whole(battle.units[unit].level - 1);
  for (const Equipped& worn : battle.units[unit].spec->equipment) {
    for (const auto& [id, bonus] : worn.item->attributes) given(id) += bonus;
  }
  renew_quantities(battle, unit);
  ++cache.unlogged_changes;
}

void add_to_base(Battle& battle, UnitId unit, std::span<const std::pair<AttributeId, Fixed>> bonuses) {
  if (bonuses.empty()) return;
  for (const auto& [id, bonus] : bonuses) battle.given_attribute(unit, id) += bonus;
  renew_quantities(battle, unit);
}

void count_change(Battle& battle, InstanceId id) {
  const Buff& buff = *battle.instances[id].buff;
  for_each_bearer(battle, id, [&](UnitId bearer) {
    const Unit& unit = battle.units[bearer];
    battle.spend_work(work::kSmall + buff.dependents_work + work::of(1 + buff.dependents, work::of_scan(unit.size)) +
                      (buff.dependents > 0 ? unit.modifier_work : 0));
  });
}

[[gnu::noinline]] void invalidate_dependents(Battle& battle, InstanceId id) {
  Specialisations* const specialisations = battle.specialisations;
  for (const Modifier& modifier : battle.instances[id].buff->modifiers) {
    const Attribute& rule = battle.rules->attributes[modifier.attribute];
    battle.caps_may_have_moved |= rule.moves_caps;
    for_each_bearer(battle, id, [&](UnitId unit) {
      const std::size_t first = battle.cache.place_of(unit, Quantity{});
      Fixed* const cached = &battle.cache.quantities[first];
      for (const Quantity dependent : rule.dependents) {
        cached[index_of(dependent)] = Caches::kUnknown;
        if (dependent == Vocabulary::final_of(AttributeId::kSpeed)) battle.cache.knows_order = false;
        if (specialisations != nullptr) specialisations->note_change_of_quantity(first + index_of(dependent));
      }
    });
  }
}

Layers layers_of(Battle& battle, UnitId unit, AttributeId id) {
  const Unit& holder = battle.units[unit];
  const auto entry = [&](const Entries<AttributeId, Fixed>& entries, Fixed otherwise = kZero) {
    const auto found = std::ranges::find(entries, id, &std::pair<AttributeId, Fixed>::first);
    return found != entries.end() ? found->second : otherwise;
  };
  const Quantity base = battle.rules->vocabulary.base_of(id);
  const Fixed given = battle.given_attribute(unit, id);
  Layers layers{.growth = entry(holder.form->growth) * Fixed::from_whole(holder.level - 1),
                .derived = quantity(battle, unit, base) - given,
                .final = attribute(battle, unit, id)};
  for (const Equipped& worn : holder.spec->equipment) layers.equipment += entry(worn.item->attributes);
  layers.own = given - layers.growth - layers.equipment;
  const std::span<const Applied> all = Computation{battle, unit}.gather_modifiers(id);
  layers.modifiers.assign(all.begin(), all.end());
  battle.scratch.applied_modifiers.clear();
  return layers;
}

}  // namespace riposte
