#include "resolver/mechanics/attributes.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte {
namespace {

using Applied = AppliedModifier;

/// Of two equally strong, the older counts.
bool is_outdone(std::span<const Applied> all, const Applied& one) {
  return one.group != Symbol::kNone && std::ranges::any_of(all, [&](const Applied& other) {
           if (other.group != one.group || other.kind != one.kind || other.rises() != one.rises()) return false;
           return other.amount == one.amount ? &other < &one : (other.amount > one.amount) == one.rises();
         });
}

/// Works out one quantity of one unit, and notes whether anything but a modifier can change it.
class Computation {
 public:
  Computation(Battle& battle, UnitId unit) : battle_(battle), rules_(*battle.rules), unit_(unit) {}

  Fixed compute(Quantity which) {
    const std::size_t count = rules_.attributes.size();
    const std::size_t index = index_of(which);
    const Fixed value = index < count       ? final_value(static_cast<AttributeId>(index))
                        : index < 2 * count ? base_value(static_cast<AttributeId>(index - count))
                                            : std::max(round(read(rules_.resources[index - 2 * count].max)), kZero);
    cached(which).value = value;
    cached(which).good_until = live_ ? battle_.cache.epoch : CachedQuantity::kUntilInvalidated;
    return value;
  }

  /// Appends them to the battle's scratch space.
  std::span<const Applied> gather_modifiers(AttributeId id) {
    std::vector<Applied>& scratch = battle_.scratch.applied_modifiers;
    const std::size_t first = scratch.size();
    for (const auto& [buff, instance] : battle_.units[unit_].buffs) {
      for (const Modifier& modifier : buff->modifiers) {
        if (modifier.attribute != id || battle_.instances[instance].muted) continue;
        const Applied applied{modifier.kind, modifier.group, stacked_amount(modifier, instance), instance};
        scratch.push_back(applied);
      }
    }
    return std::span{scratch}.subspan(first);
  }

 private:
  CachedQuantity& cached(Quantity which) {
    return battle_.cache.quantities[battle_.units[unit_].quantities + index_of(which)];
  }
  void note_read(Quantity which) { live_ |= cached(which).good_until == battle_.cache.epoch; }

  Fixed read(const Formula& formula) { return read(formula, Context::of(unit_)); }
  Fixed read(const Formula& formula, const Context& context) {
    const Fixed value = evaluate(battle_, formula, context);
    live_ |= formula.live;
    for (const Quantity which : formula.quantities) note_read(which);
    return value;
  }

  Fixed base_value(AttributeId id) {
    const Attribute& rule = rules_.attributes[id];
    const Fixed given = battle_.given_attribute(unit_, id);
    return rule.derived ? given + read(*rule.derived) : given;
  }

  Fixed final_value(AttributeId id) {
    const Attribute& rule = rules_.attributes[id];
    const Quantity base = rules_.vocabulary.base_of(id);
    Fixed value = modified(id, quantity(battle_, unit_, base));
    note_read(base);
    if (rule.max) value = std::min(value, read(*rule.max));
    if (rule.min) value = std::max(value, read(*rule.min));
    return id == AttributeId::kMaxHp ? std::max(round(value), kOne) : value;
  }

  Fixed modified(AttributeId id, Fixed base) {
    const std::span<const Applied> all = gather_modifiers(id);
    Fixed added;
    Fixed increase;
    for (const Applied& one : all) {
      if (one.kind == Modifier::Kind::kMultiply || is_outdone(all, one)) continue;
      (one.kind == Modifier::Kind::kAdd ? added : increase) += one.amount;
    }
    Fixed value = increase ? (base + added) * (kOne + increase) : base + added;
    for (const Applied& one : all) {
      if (one.kind == Modifier::Kind::kMultiply && !is_outdone(all, one)) value = value * one.amount;
    }
    battle_.scratch.applied_modifiers.resize(battle_.scratch.applied_modifiers.size() - all.size());
    return value;
  }

  Fixed stacked_amount(const Modifier& modifier, InstanceId instance) {
    const Fixed each = read(modifier.amount, buff_context(battle_, instance, unit_));
    const Fixed stacks = Fixed::from_whole(battle_.instances[instance].stacks);
    if (stacks == kOne) return each;
    return modifier.kind == Modifier::Kind::kMultiply ? Arithmetic{}.power(each, stacks) : each * stacks;
  }

  Battle& battle_;
  const Ruleset& rules_;
  UnitId unit_;
  bool live_ = false;
};

}  // namespace

Fixed compute_quantity(Battle& battle, UnitId unit, Quantity which) { return Computation{battle, unit}.compute(which); }

void set_base_attributes(Battle& battle, UnitId unit) {
  const Ruleset& rules = *battle.rules;
  const UnitSpec& spec = *battle.units[unit].form;
  const std::span cached =
      std::span{battle.cache.quantities}.subspan(battle.units[unit].quantities, rules.vocabulary.quantity_count());
  const auto given = [&](AttributeId id) -> Fixed& { return battle.given_attribute(unit, id); };

  std::ranges::fill(cached, CachedQuantity{});
  for (std::size_t i = 0; i < rules.attributes.size(); ++i)
    given(static_cast<AttributeId>(i)) = rules.attributes[i].fallback;
  for (const auto& [id, value] : spec.attributes) given(id) = value;
  for (const auto& [id, growth] : spec.growth) given(id) += growth * Fixed::from_whole(battle.units[unit].level - 1);
  for (const Equipped& worn : battle.units[unit].spec->equipment) {
    for (const auto& [id, bonus] : worn.item->attributes) given(id) += bonus;
  }
  ++battle.cache.epoch;
}

void add_to_base(Battle& battle, UnitId unit, AttributeId id, Fixed bonus) {
  battle.given_attribute(unit, id) += bonus;
}

void invalidate_modified(Battle& battle, InstanceId id) {
  ++battle.cache.epoch;
  for (const Modifier& modifier : battle.instances[id].buff->modifiers) {
    const Attribute& rule = battle.rules->attributes[modifier.attribute];
    battle.caps_may_have_moved |= rule.moves_caps;
    for_each_bearer(battle, id, [&](UnitId unit) {
      CachedQuantity* const cached = &battle.cache.quantities[battle.units[unit].quantities];
      for (const Quantity dependent : rule.dependents) cached[index_of(dependent)].good_until = 0;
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
  for (const Applied& one : all) layers.modifiers.push_back({one, !is_outdone(all, one)});
  battle.scratch.applied_modifiers.clear();
  return layers;
}

}  // namespace riposte
