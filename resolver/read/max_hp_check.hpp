#pragma once

#include "resolver/json/input.hpp"
#include "resolver/read/request_fields.hpp"

// These report each unit that gets no `max_hp` from anywhere, in what has been read without a fault.
namespace riposte::reader {

/// Without `which`, the side may come to fight as either.
void check_max_hp(const Input& side, const Ruleset& rules, const SideFields& fields, std::optional<Side> which = {});

/// `request` names the encounter, or writes it out.
void check_max_hp(const Input& request, const Ruleset& rules, const Encounter& encounter);

}  // namespace riposte::reader
