#pragma once

#include "service/arena/arenas.hpp"
#include "service/arena/player_store.hpp"
#include "service/jobs/jobs.hpp"

namespace riposte {

struct BrokenDefense {
  std::string player;
  std::int64_t version = 0;
  std::vector<Fault> faults;
};

/// The defenses that a ruleset refuses.
struct Breakage {
  std::int64_t count = 0;
  /// The first of them.
  std::vector<BrokenDefense> listed;
};

/// The most teams in a defense or a party, and the most battles in a match.
inline constexpr std::int64_t kMostTeams = 9;

/// Checks a defense or a party, which is a side or a list of them, under the rules of this hash. Gives it as JSON text.
std::string read_teams(App& app, const Input& team, std::string_view ruleset_hash);

/// What is wrong with a stored side under these rules, with pointers from `/defense`.
std::vector<Fault> defense_faults(App& app, std::string_view side, std::string_view ruleset_hash);

struct DefenseVerdict {
  Player player;
  std::vector<Fault> faults;
};

struct CheckedSlice {
  std::vector<DefenseVerdict> verdicts;
  /// Where the next slice starts; nothing after the last.
  std::optional<std::int64_t> next;
};

/// Checks the defenses of some players past `after` under these rules.
CheckedSlice check_slice(App& app, std::int64_t arena_id, std::string_view ruleset_hash, std::int64_t after);

/// Checks every defense under the arena's rules, in slices. Unless it is a dry run, it marks which are broken.
Breakage recheck_defenses(App& app, const Arena& arena, bool dry_run);

/// Queues a job that finishes `recheck_defenses` if a crash cuts that short.
void queue_recheck(Connection& db, const Arena& arena, Time now);

extern const JobKind kRecheckJob;

}  // namespace riposte
