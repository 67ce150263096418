#pragma once

#include "resolver/mechanics/card_selection.hpp"
#include "resolver/mechanics/cards.hpp"

namespace riposte::actions {

/// What the actions on cards share. A skill's targets are mostly its victims, so these do not default to them.
struct CardAction : Action {
 protected:
  void describe_holders(auto& field) {
    reach = Reach::kEachLivingOrDying;
    to = {.kind = Selector::Kind::kUnit};
    by = field.scope().buff_values != nullptr ? Who::kCaster : Who::kSelf;
    field.optional("to", to, "It runs for each of these, on that unit's piles. Default: `self`.");
    field.optional("if", condition, "Checked for each unit.", field.scope().with_target());
    field.optional("by", by, "Who is logged as its `source`. Default: `self`; in a trigger, `caster`.");
    describe_tags(field);
  }
};

/// The same for those that put cards into a pile.
struct CardDelivery : CardAction {
  PileId into = PileId::kNone;
  PileEnd at = PileEnd::kBottom;
  ActionList then;

 protected:
  void describe_delivery(auto& field) {
    field.optional("at", choice(at, kPileEndNames), "Where in that pile. Default: `bottom`, which is a hand's end.");
    field.optional("then", then, "Runs afterwards for each card, as `card`. It keeps the default `to`.",
                   field.scope().with_card());
    describe_holders(field);
  }
};

}  // namespace riposte::actions
