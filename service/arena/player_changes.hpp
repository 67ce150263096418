#pragma once

#include "service/app/once.hpp"
#include "service/app/precondition.hpp"
#include "service/arena/player_views.hpp"

// What a caller can do to one player. A precondition is met by the player's `state_tag`, or by the version of their
// defense alone.
namespace riposte {

/// Saves a defense, and so joins the arena the first time.
PlayerDocument put_player(App& app, const PlayerName& name, const Json& document, const Precondition& precondition);

/// `document` has the `group`, or null for none. It gets 503 while a season closes.
PlayerDocument move_player(App& app, const PlayerName& name, const Json& document, const Precondition& precondition);

/// An order that the audit trail records.
struct PlayerOrder {
  PlayerName name;
  Precondition precondition;
  Author author;
};

void delete_player(App& app, const PlayerOrder& order);
PlayerDocument set_banned(App& app, const PlayerOrder& order, bool banned);

// These two give their receipt, which is the answer's body.

/// Sets it, or adds to it. On a ladder, whoever had that rung takes the player's.
std::string set_rating(App& app, const PlayerOrder& order, const Json& document, const Once& once);
std::string grant_tickets(App& app, const PlayerOrder& order, const Json& document, const Once& once);

}  // namespace riposte
