#pragma once

#include "service/jobs/jobs.hpp"

namespace riposte {

/// Has a job fight the attack's battle and settle it.
void queue_settling(Connection& db, std::int64_t attack_seq, Time now);

/// Fails a queued attack at once, gives back what it used up, and takes its job off the queue.
void call_off_attack(Connection& db, std::int64_t attack_seq, const std::string& cause, Time now);

/// Published when the attack has settled or failed.
std::string attack_topic(std::string_view id);
/// Published when any attack in the arena has.
std::string settlements_topic(std::string_view arena);

extern const JobKind kAttackJob;

}  // namespace riposte
