#pragma once

#include "service/app/once.hpp"
#include "service/arena/arenas.hpp"
#include "service/jobs/jobs.hpp"

// A season ends in three steps. It stops taking attacks, and the next one starts to. Its queued attacks settle, which
// makes its standings final. A job then carries the ratings over in slices, and the next season's attacks, held back
// until now, join the queue.
namespace riposte {

/// When a season that started at `started_at` ends, under these settings: their first date after `now`.
std::optional<Time> season_end(const ArenaSettings::Seasons& seasons, Time started_at, Time now);

/// Stores a season, and has a job end it on its date.
void save_open_season(Connection& db, Season& season);

/// The season that an attack made now joins. Call it in a write: it ends one whose date has passed.
Season open_season(Connection& db, Arena& arena, Time now);

/// Throws a Problem with status 404.
Season require_season(Connection& db, const Arena& arena, std::string_view number);
Season season_after(Connection& db, const Season& season);

/// Ends the open season at `at`, and gives the next.
Season end_season(Connection& db, Arena& arena, Time at, Time now);

/// Call it when an attack is finished. After the last one of a closing season, it starts the carrying.
void close_season_if_drained(Connection& db, const Arena& arena, Time now);

// These three throw a Problem with status 404.
Season load_season(App& app, std::string_view arena_name, std::string_view number);
std::string list_seasons(App& app, std::string_view arena_name, const Page& page);
/// Does nothing to a season that is over already.
void end_season_now(App& app, std::string_view arena_name, std::string_view number, const Once& once);

/// Published when one of the arena's seasons has ended.
std::string seasons_topic(std::string_view arena);

extern const JobKind kSeasonDateJob;
extern const JobKind kSeasonCarryJob;

}  // namespace riposte
