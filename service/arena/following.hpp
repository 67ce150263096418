#pragma once

#include "service/arena/arenas.hpp"
#include "service/jobs/jobs.hpp"

namespace riposte {

// An arena that follows its ruleset moves to each new version, once every defense that works today has been found to
// work under that too.

/// Does the job's work for up to two seconds, so that the answer to a publish can say where the arenas stand.
void follow_for_a_moment(App& app, std::string_view ruleset_name);

/// Call it in the write that saves a defense, which the check may have passed already.
void check_under_next_version(App& app, Connection& db, const Arena& arena, std::int64_t player_id,
                              std::string_view defense);

/// Writes the arenas that are pinned to other rules than this latest version's, as a list.
void write_arenas_behind(JsonWriter& out, App& app, const RulesetVersion& latest);

/// Its subject is a ruleset's name.
extern const JobKind kFollowJob;

}  // namespace riposte
