#pragma once

#include <map>

#include <set>
#include "resolver/core/revision.hpp"
#include "service/app/feed_store.hpp"

namespace riposte {

/// What an attack was paid with. The numbers are stored.
enum class Ticket : std::uint8_t { kNone = 0, kDaily = 1, kExtra = 2 };

struct Attack {
  struct Side {
    std::int64_t player_id = 0;
    /// Read from the player's row.
    std::string name;
    std::int64_t defense_version = 0;
    double before = 0;
    double after = 0;
  };

  std::int64_t seq = 0;
  std::string id;
  std::int64_t arena_id = 0;
  /// Read from the arena's row.
  std::string arena;
  std::int64_t season_id = 0;
  std::int64_t season = 0;
  Side attacker;
  Side defender;
  /// A side or a list of them, as JSON, while it is queued; empty when the party is the attacker's defense.
  std::string party;
  std::string ruleset_name;
  std::int64_t ruleset_version = 0;
  std::uint64_t seed = 0;
  std::int64_t engine = kEngineRevision;
  /// The most battles. 0 for a result that the backend reports, whose `outcome` is known from the start.
  std::int64_t best_of = 1;
  /// A JSON object, or empty.
  std::string tags;
  Ticket ticket = Ticket::kNone;
  std::int64_t ticket_day = 0;
  /// The id of the attack that this one avenges.
  std::string revenge_of;
  bool avenged = false;
  Time created_at;
  /// `queued`, `settled` or `failed`.
  std::string status = "queued";
  Time finished_at;
  std::string cause;
  /// In the arena's feed, once it has settled. See FeedNumbering.
  FeedEntry entry;
  /// The last of them.
  std::string battle;
  /// For a match, each as `{"id", "outcome"}` in a JSON list.
  std::string battles;
  std::string outcome;

  bool is_reported() const { return best_of == 0; }
};

namespace store {

/// Sets its `seq`.
void insert_attack(Connection& db, Attack& attack);
/// Stores how it was settled, or why it failed.
void finish_attack(Connection& db, const Attack& attack);
void set_avenged(Connection& db, std::string_view id, bool avenged);

std::optional<Attack> find_attack(Connection& db, std::string_view id);
Attack attack_by_seq(Connection& db, std::int64_t seq);
std::map<std::int64_t, Attack> attacks_by_seq(Connection& db, const std::vector<std::int64_t>& seqs);

/// For other stores' queries: those of `arena_attacks a` that the SQL after WHERE chooses.
std::vector<Attack> attacks_where(Connection& db, std::string_view rest, const SqlValues& values);

/// Locks those that are still queued, and gives their `seq`.
std::set<std::int64_t> hold_queued_attacks(Connection& db, const std::vector<std::int64_t>& seqs);

/// The number of the arena's latest settlement.
std::int64_t last_settlement(Connection& db, std::int64_t arena_id);

Feed settlements_feed(std::int64_t arena_id);
std::vector<Attack> settlements_after(Connection& db, std::int64_t arena_id, std::int64_t after, std::int64_t limit);

/// Whether at least `count` attacks are queued, in all arenas.
bool has_queued_attacks(Connection& db, std::int64_t count);
std::int64_t count_queued_attacks(Connection& db, std::int64_t season_id);

/// Their `seq`, oldest first.
std::vector<std::int64_t> queued_attacks(Connection& db, std::int64_t season_id, std::int64_t limit);

/// Also forgets the attacker's meetings up to `expired`.
void record_meeting(Connection& db, const Attack& attack, Time expired);
void forget_meeting(Connection& db, const Attack& attack);
/// How often a player has attacked each defender since `expired`.
std::map<std::int64_t, std::int64_t> count_meetings(Connection& db, std::int64_t attacker_id, Time expired);

}  // namespace store
}  // namespace riposte
