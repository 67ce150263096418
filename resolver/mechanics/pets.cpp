#include "resolver/mechanics/pets.hpp"

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/lines.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/roster.hpp"

namespace riposte {
namespace {

/// The first of an owner's pets that is as wanted, or none.
UnitId first_pet(const Battle& battle, UnitId owner, const auto& is_wanted) {
  for (const UnitId id : battle.side(battle.units[owner].side).members) {
    if (battle.units[id].pet_of == owner && is_wanted(battle.units[id])) return id;
  }
  return UnitId::kNone;
}

UnitId pet_to_recall(const Battle& battle, UnitId owner, UnitId self) {
  if (battle.units[self].pet_of == owner && battle.units[self].place == Place::kField) return self;
  const UnitId fallen =
      first_pet(battle, owner, [](const Unit& pet) { return pet.place == Place::kField && !pet.alive(); });
  return fallen != UnitId::kNone ? fallen : first_pet(battle, owner, [](const Unit& pet) { return pet.active(); });
}

void call_to_owner(Battle& battle, const Context& context, UnitId id) {
  const Unit& pet = battle.units[id];
  as_one_change(battle, [&] {
    if (claim_cell(battle, context, id, battle.units[pet.pet_of].at))
      enter(battle, context, id, pet.row, free_slot(battle, pet.side, pet.row));
  });
}

}  // namespace

void switch_pet(Battle& battle, const Context& context) {
  const Unit& target = battle.units[context.target()];
  const bool comes_in = target.place == Place::kBench;
  const UnitId outgoing = comes_in ? pet_to_recall(battle, target.pet_of, context.self()) : context.target();
  const UnitId incoming = comes_in
                              ? context.target()
                              : first_pet(battle, target.pet_of, [](const Unit& pet) { return pet.is(Among::kBench); });
  if (incoming == UnitId::kNone) return;
  const Unit& placed_like = battle.units[outgoing != UnitId::kNone ? outgoing : incoming];
  if (!placed_like.active() && !has_room_in_row(battle, placed_like.side, placed_like.row)) return;
  if (outgoing == UnitId::kNone) return call_to_owner(battle, context, incoming);
  swap_in(battle, context, outgoing, incoming, word("switched"));
}

}  // namespace riposte
