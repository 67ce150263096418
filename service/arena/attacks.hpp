#pragma once

#include "service/app/once.hpp"
#include "service/arena/arenas.hpp"
#include "service/arena/attack_store.hpp"
#include "service/http/feed_paging.hpp"

namespace riposte {

/// Checks an attack, fixes all that decides its battle, and queues it. The receipt is its id.
Attack accept_attack(App& app, const std::string& arena_name, const Json& document, const Once& once);

/// What `find` gives, with its number in the feed if it has settled.
Attack numbered_attack(App& app, const std::function<Attack(Connection&)>& find);

/// Throws a Problem with status 404.
Attack load_attack(App& app, std::string_view arena_name, std::string_view id);

Polled list_settlements(App& app, std::string_view arena_name, const Page& page);

/// Why its defender cannot avenge this attack now, if they cannot.
std::optional<std::string> refusal_to_avenge(const Arena& arena, const Attack& suffered, Time now);

}  // namespace riposte
