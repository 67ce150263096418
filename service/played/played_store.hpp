#pragma once

#include "service/app/feed_store.hpp"
#include "service/db/cluster.hpp"

namespace riposte {

/// What a battle has, beside its row, for as long as it is `waiting` or `issued`.
struct OpenBattle {
  std::int64_t battle_seq = 0;
  /// How many it has taken.
  std::int64_t commands = 0;
  std::chrono::seconds timeout{};
  Time expires_at;
  /// How often an erasure has rewritten its input.
  std::int64_t edits = 0;

  bool operator==(const OpenBattle&) const = default;
};

/// A played battle's entry in the feed.
struct BattleFinish {
  FeedEntry entry;
  std::string battle_id;
  Time finished_at;
  /// Of the claim that was verified; empty if there was none.
  std::string claim_hash;
};

namespace store {

/// `commands` are those that the search has given already, as JSON.
void insert_open_battle(Connection& db, const OpenBattle& battle, std::span<const std::string> commands = {});
std::optional<OpenBattle> find_open_battle(Connection& db, std::int64_t battle_seq);

/// These two do nothing, and give false, if the battle has moved on since it was `seen`. With no `expires_at`, the
/// deadline stays.
bool append_commands(Connection& db, const OpenBattle& seen, std::span<const std::string> commands,
                     std::optional<Time> expires_at);
bool close_open_battle(Connection& db, const OpenBattle& seen);

/// Call it in the write that changes a battle's stored input. It does nothing to a finished one.
void note_edit(Connection& db, std::int64_t battle_seq);

/// The ids of those whose deadline has passed, the longest ago first.
std::vector<std::string> overdue_battles(Connection& db, Time now, std::int64_t limit);
/// The same among several nodes.
std::vector<std::string> claim_overdue_battles(Cluster& cluster, Time now, std::int64_t limit);

bool has_open_battles(Connection& db);
/// Shows `visit` the id of each that is played under a version of this name with other rules, oldest first.
void each_battle_behind(Connection& db, std::string_view ruleset_name, std::string_view hash,
                        const Connection::Visitor& visit);
/// Notes that a node serves them now.
void set_served_until(Connection& db, Time now);

/// Moves the deadlines by the time for which no node has served, as far back as `from`.
void extend_deadlines(Connection& db, Time from, Time now);

inline constexpr Feed kFinishesFeed{kFinishesFeedId, "SELECT seq AS number, nonce FROM battle_finishes WHERE $1 = 0"};

void insert_finish(Connection& db, std::int64_t battle_seq, const BattleFinish& finish);
std::optional<BattleFinish> find_finish(Connection& db, std::string_view battle_id);
std::vector<BattleFinish> finishes_after(Connection& db, std::int64_t seq, std::int64_t limit);

}  // namespace store
}  // namespace riposte
