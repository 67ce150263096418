#pragma once

#include <type_traits>

#include "resolver/actions/add_buff.hpp"
#include "resolver/actions/ask.hpp"
#include "resolver/actions/cast.hpp"
#include "resolver/actions/change_buff.hpp"
#include "resolver/actions/change_card.hpp"
#include "resolver/actions/change_skill.hpp"
#include "resolver/actions/copy_buff.hpp"
#include "resolver/actions/create_card.hpp"
#include "resolver/actions/cue.hpp"
#include "resolver/actions/damage.hpp"
#include "resolver/actions/draw.hpp"
#include "resolver/actions/extra_turn.hpp"
#include "resolver/actions/flee.hpp"
#include "resolver/actions/grant_skill.hpp"
#include "resolver/actions/heal.hpp"
#include "resolver/actions/if.hpp"
#include "resolver/actions/interrupt.hpp"
#include "resolver/actions/let.hpp"
#include "resolver/actions/move_card.hpp"
#include "resolver/actions/pick.hpp"
#include "resolver/actions/projectile.hpp"
#include "resolver/actions/push.hpp"
#include "resolver/actions/remove_buff.hpp"
#include "resolver/actions/repeat.hpp"
#include "resolver/actions/repeat_trigger.hpp"
#include "resolver/actions/reposition.hpp"
#include "resolver/actions/reset_intent.hpp"
#include "resolver/actions/resource.hpp"
#include "resolver/actions/revive.hpp"
#include "resolver/actions/revoke_skill.hpp"
#include "resolver/actions/run.hpp"
#include "resolver/actions/run_triggers.hpp"
#include "resolver/actions/set.hpp"
#include "resolver/actions/set_variable.hpp"
#include "resolver/actions/shift_turn.hpp"
#include "resolver/actions/shuffle.hpp"
#include "resolver/actions/summon.hpp"
#include "resolver/actions/switch.hpp"
#include "resolver/actions/teleport.hpp"
#include "resolver/actions/threat.hpp"
#include "resolver/actions/transform.hpp"
#include "resolver/actions/zone.hpp"

namespace riposte::actions {

template <class... Kinds>
struct List {
  static constexpr std::array<std::string_view, sizeof...(Kinds)> kNames{Kinds::kName...};

  /// Calls `visit` with a `std::type_identity` of each kind.
  static void for_each(const auto& visit) { (visit(std::type_identity<Kinds>{}), ...); }

  template <class Kind>
  static constexpr std::uint8_t kPlace = std::ranges::find(kNames, Kind::kName) - kNames.begin();

  [[gnu::always_inline]] static void apply(const Action& action, Battle& battle, const Context& context) {
    using Apply = void (*)(const Action&, Battle&, const Context&);
    static constexpr std::array<Apply, sizeof...(Kinds)> kApply{
        [](const Action& one, Battle& in, const Context& as) { static_cast<const Kinds&>(one).apply(in, as); }...};
    // Most are damage, which a direct call reaches sooner.
    if (action.kind_place == kPlace<Damage>) return static_cast<const Damage&>(action).apply(battle, context);
    kApply[action.kind_place](action, battle, context);
  }
};

using All = List<Damage, Heal, ChangeResource, AddBuff, RemoveBuff, Cast, Revive, Set, If, Let, Pick, Repeat, Run,
                 SetVariable, ChangeBuff, CopyBuff, RunTriggers, RepeatTrigger, GrantSkill, RevokeSkill, ChangeSkill,
                 ExtraTurn, ShiftTurn, ResetIntent, Switch, Reposition, Flee, Summon, Transform, Interrupt, Push,
                 Teleport, PlaceZone, Fire, Threaten, Cue, Ask, Draw, MoveCard, CreateCard, ChangeCard, Shuffle>;

}  // namespace riposte::actions
