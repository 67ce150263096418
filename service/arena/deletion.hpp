#pragma once

#include "service/app/precondition.hpp"
#include "service/arena/arenas.hpp"
#include "service/jobs/jobs.hpp"

namespace riposte {

/// Frees the arena's name at once. A job then fails its queued attacks, and deletes its snapshots, boards and defenses.
/// Its past attacks and battles stay until they are pruned, as those of a removed player do.
void delete_arena(App& app, std::string_view name, const Precondition& precondition, const Author& author);

extern const JobKind kPurgeJob;

}  // namespace riposte
