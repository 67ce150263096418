#pragma once

#include <array>

#include "resolver/log/event.hpp"
#include "resolver/rules/skill.hpp"

namespace riposte {

/// An event in the sink, or one that has not landed.
struct EventRef {
  static constexpr EventRef in_sink(std::size_t place) { return {static_cast<std::int32_t>(place)}; }
  /// 0 is `Stack::draft`, and from 1 they are `Stack::drafts`.
  static constexpr EventRef draft(std::size_t place) { return {~static_cast<std::int32_t>(place)}; }

  constexpr bool is_draft() const { return code < 0; }
  constexpr std::uint32_t place() const { return is_draft() ? ~code : code; }

  std::int32_t code = 0;
};

/// Who is acting and why: what formulas read, and what the events that follow are stamped with.
struct Context {
  std::array<UnitId, index_of(Who::kCount)> units{};
  /// Who is logged as the source.
  UnitId source = UnitId::kNone;
  /// The cell that the skill under way is aimed at.
  GridCell aim;
  /// Under a projectile: its caster, whose quantities are read from `frozen_from` in `Field::frozen`.
  UnitId frozen = UnitId::kNone;
  /// The card that is being played, or that an action is at.
  CardId card = CardId::kNone;
  /// The skill under way, or else the acting buff.
  const Skill* skill = nullptr;
  std::int32_t rank = 0;
  InstanceId instance = InstanceId::kNone;
  Symbol buff = Symbol::kNone;
  EventRef event;
  Seq cause = 0;
  std::uint32_t depth = 0;
  /// The last of a chain in `Battle::tag_links`; 0 for none.
  std::uint32_t tags = 0;
  /// Where the values of its `let`s start in `Stack::lets`.
  std::uint32_t lets = 0;
  /// One past where its inputs start in `Stack::inputs`; 0 for none.
  std::uint32_t inputs = 0;
  std::uint32_t frozen_from = 0;
  bool while_dying = false;

  UnitId& operator[](Who who) { return units[index_of(who)]; }
  UnitId operator[](Who who) const { return units[index_of(who)]; }
  UnitId self() const { return (*this)[Who::kSelf]; }
  UnitId target() const { return (*this)[Who::kTarget]; }

  static Context of(UnitId unit, Seq cause = 0) {
    Context context{.source = unit, .cause = cause};
    context[Who::kSelf] = unit;
    return context;
  }
};

}  // namespace riposte
