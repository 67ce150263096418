#pragma once

#include "service/app/once.hpp"
#include "service/arena/arenas.hpp"
#include "service/jobs/jobs.hpp"

// A season ends in three steps. It stops taking attacks, and the next one starts to. Its queued attacks settle, which
// makes its standings final. A job then carries the ratings over in slices, and the next season's attacks, held back
// until now, join the queue.
namespace riposte {

/// Stores a season, and has a job end it on its date.
void save_open_season(Connection& db, Season& season);

/// Throws a Problem with status 404.
Season require_season(Connection& db, const Arena& arena, std::string_view number);
Season season_after(Connection& db, const Season& season);

/// Ends the open season at `at`. Hold the arena alone.
void end_season(Connection& db, Arena& arena, Time at, Time now);

/// Call it when attacks have finished. After the last one of a closing season, its job starts the carrying.
void carry_if_drained(Connection& db, const Arena& arena, Time now);

// These three throw a Problem with status 404.
Season load_season(App& app, std::string_view arena_name, std::string_view number);
std::string list_seasons(App& app, std::string_view arena_name, const Page& page);
/// Does nothing to a season that is over already.
void end_season_now(App& app, std::string_view arena_name, std::string_view number, const Author& author,
                    const Once& once);

/// Published when one of the arena's seasons has ended.
std::string seasons_topic(std::string_view arena);

extern const JobKind kSeasonCarryJob;

}  // namespace riposte
