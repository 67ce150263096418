#pragma once

#include "service/arena/arena_store.hpp"
#include "service/jobs/jobs.hpp"

namespace riposte {

/// Has a job fight the attack's battles and settle it.
void queue_settling(Connection& db, const ArenaRow& arena, std::int64_t attack_seq, Time now);

/// For queued attacks of a removed player or a deleted arena: fails them at once, and gives back what they used up.
void call_off_attacks(Connection& db, const std::vector<std::int64_t>& seqs, Time now);

/// Published when the attack has settled or failed.
std::string attack_topic(std::string_view id);
/// Published when any attack in the arena has.
std::string settlements_topic(std::string_view arena);

extern const JobKind kAttackJob;

/// An attack moves here if it takes long to fight, so that it holds up no other.
extern const JobKind kLongAttackJob;

}  // namespace riposte
