#pragma once

#include "service/app/once.hpp"
#include "service/app/precondition.hpp"
#include "service/arena/player_views.hpp"

// What a caller can do to one player. A precondition is met by the player's `state_tag`, or by the version of their
// defense alone.
namespace riposte {

/// Saves a defense, and so joins the arena the first time.
PlayerDocument put_player(App& app, const PlayerName& name, const Json& document, const Precondition& precondition);

void delete_player(App& app, const PlayerName& name, const Precondition& precondition);

PlayerDocument set_banned(App& app, const PlayerName& name, bool banned, const Precondition& precondition);

// These two give their receipt, which is the answer's body.

/// On a ladder, whoever had that rung takes the player's.
std::string set_rating(App& app, const PlayerName& name, const Json& document, const Precondition& precondition,
                       const Once& once);
std::string grant_tickets(App& app, const PlayerName& name, const Json& document, const Precondition& precondition,
                          const Once& once);

}  // namespace riposte
