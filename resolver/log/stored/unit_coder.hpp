#pragma once

#include "resolver/log/stored/formats.hpp"
#include "resolver/log/stored/value_coder.hpp"

namespace riposte::stored {

/// Stored logs depend on these numbers.
// clang-format off
enum class Topic : std::uint8_t {
  kSummary = 1, kUnit, kVariables, kResources, kBuffs, kAttributes, kSkills, kTally,
  kType, kPlace, kShape, kName, kRound, kCause, kDepth, kField, kStep,
  // Keys of what is remembered.
  kGauge, kInstance, kStepIn, kStepOut,
  kCards, kCardFields,
};
// clang-format on

constexpr Context about(Topic topic, auto... parts) { return Context{}(topic, parts...); }
constexpr Context given(auto... facts) { return Context{}(facts...); }

/// The key of a unit's HP, or of the resource or variable with this name.
constexpr Context gauge_of(UnitId unit, std::uint64_t name = 0) { return about(Topic::kGauge, unit, name); }

/// The stored layout of whole units, for both directions.
template <class Coder>
class UnitCoder {
 public:
  UnitCoder(ValueCoder<Coder>& io, const Format& format) : io_(io), format_(format) {}

  void result(auto& unit) {
    const Context kind = condition(unit.state);
    if (format_.has_levels_in_summary()) io_.count(unit.state.level, about(Topic::kUnit, 8), kind);
    io_.number(unit.tally.damage_dealt, about(Topic::kTally));
    io_.number(unit.tally.damage_taken, about(Topic::kTally));
    io_.number(unit.tally.healing_done, about(Topic::kTally, 1));
    io_.count(unit.tally.kills, about(Topic::kTally, 2));
  }

  void whole_unit(auto& view) {
    const Context kind = condition(view);
    int part = 8;
    for (auto* count : {&view.level, &view.row, &view.slot}) io_.count(*count, about(Topic::kUnit, part++), kind);
    named_list(view.attributes, Topic::kAttributes, kind, &NamedAmount::name, [&](auto& attribute, std::uint64_t name) {
      io_.number(attribute.amount, about(Topic::kAttributes, 2), kind(name), given(name));
    });
    named_list(view.skills, Topic::kSkills, kind, &SkillView::skill, [&](auto& skill, std::uint64_t name) {
      io_.count(skill.has_charges, about(Topic::kSkills, 2), given(name));
      int skill_part = 3;
      for (auto* count : {&skill.rank, &skill.cooldown, &skill.charges})
        io_.count(*count, about(Topic::kSkills, skill_part++), given(name));
    });
  }

 private:
  /// Returns the unit's template, as a context.
  Context condition(auto& view) {
    const auto topic = [](int part) { return about(Topic::kUnit, part); };
    const auto next = static_cast<UnitId>(index_of(last_shown_) + 1);
    if (io_.flag(view.unit == next, topic(0))) {
      io_.set(view.unit, next);
      io_.check_unit(next, false);
    } else {
      io_.unit(view.unit, false, topic(0));
    }
    last_shown_ = view.unit;
    const Context self = given(view.unit);
    const Context kind = given(io_.name(view.template_id, topic(1), self));
    io_.up_to(view.side, Side::kEnemy, topic(2), self);
    io_.number(view.max_hp, topic(3), self, kind);
    io_.expected(view.hp, view.max_hp, topic(4));
    io_.remember(gauge_of(view.unit), view.hp);
    io_.up_to(view.place, Place::kGone, topic(5));
    io_.cell(view.at, topic(6));
    io_.unit(view.owner, true, topic(7));
    named_list(view.variables, Topic::kVariables, kind, &NamedAmount::name, [&](auto& variable, std::uint64_t name) {
      io_.number(variable.amount, about(Topic::kVariables, 2), given(name));
      io_.remember(gauge_of(view.unit, name), variable.amount);
    });
    named_list(view.resources, Topic::kResources, kind, &ResourceView::name, [&](auto& resource, std::uint64_t name) {
      io_.number(resource.max, about(Topic::kResources, 2), kind(name), given(name));
      io_.expected(resource.value, resource.max, about(Topic::kResources, 3));
      io_.remember(gauge_of(view.unit, name), resource.value);
    });
    named_list(view.buffs, Topic::kBuffs, kind, &BuffView::buff, [&](auto& buff, std::uint64_t name) {
      io_.up_to(buff.instance, std::numeric_limits<std::uint32_t>::max(), about(Topic::kBuffs, 2), self(name));
      io_.remember(about(Topic::kInstance, view.unit, name), Fixed::from_whole(index_of(buff.instance)));
      io_.count(buff.passive, about(Topic::kBuffs, 3), given(name));
      int part = 4;
      for (auto* count : {&buff.stacks, &buff.turns, &buff.rounds, &buff.uses})
        io_.count(*count, about(Topic::kBuffs, part++), given(name));
      io_.number(buff.shield, about(Topic::kBuffs, 8), given(name));
      io_.name(buff.covers, about(Topic::kBuffs, 9), given(name));
    });
    if (format_.has_cards()) cards(view.cards, kind);
    return kind;
  }

  void cards(auto& all, Context kind) {
    if (!io_.flag(!all.empty(), about(Topic::kCards, 5))) return;
    named_list(all, Topic::kCards, kind, &CardView::skill, [&](auto& card, std::uint64_t name) {
      io_.count(card.card, about(Topic::kCards, 2));
      io_.name(card.pile, about(Topic::kCards, 3));
      io_.count(card.rank, about(Topic::kCards, 4));
      named_list(card.fields, Topic::kCardFields, given(name), &NamedAmount::name,
                 [&](auto& field, std::uint64_t /*name*/) { io_.number(field.amount, about(Topic::kCardFields, 2)); });
    });
  }

  /// A list of named things, which units of one template mostly share.
  void named_list(auto& items, Topic topic, Context kind, auto name_member, const auto& each) {
    std::uint64_t name = 0;
    io_.list(items, about(topic), kind, [&](auto& item) {
      name = io_.name(item.*name_member, about(topic, 1), kind(name), given(name));
      each(item, name);
    });
  }

  ValueCoder<Coder>& io_;
  const Format& format_;
  UnitId last_shown_ = UnitId::kNone;
};

}  // namespace riposte::stored
