#pragma once

#include "service/arena/arenas.hpp"
#include "service/jobs/jobs.hpp"

namespace riposte {

// An arena's season ends, and its daily snapshot is taken, before the first write after their dates. A job is that
// write if nothing else comes.

/// Holds the arena shared, and passes its dates. Throws a Problem with status 404.
Arena open_arena(Connection& db, std::string_view name, Time now);

/// For an arena that is held. It goes on to hold it alone if a date has come.
void pass_dates(Connection& db, Arena& arena, Time now);

/// Has a job pass the arena's dates then.
void schedule_date(Connection& db, std::int64_t arena_id, Time date);

/// The first time after `now` that these settings have for a daily snapshot.
std::optional<Time> next_snapshot(const ArenaSettings& settings, Time now);

/// When a season that started at `started_at` ends, under these settings: their first date after `now`.
std::optional<Time> season_end(const ArenaSettings& settings, Time started_at, Time now);

extern const JobKind kDatesJob;

}  // namespace riposte
