#include "service/retention/pruning_store.hpp"

#include <map>
#include <set>

#include "service/app/feed_store.hpp"
#include "service/battles/battle_index.hpp"
#include "service/rulesets/ruleset_store.hpp"

namespace riposte::store {
namespace {

constexpr std::string_view kTextIsUnused =
    " AND NOT EXISTS (SELECT 1 FROM battles WHERE ruleset_text_id = ruleset_texts.id)"
    " AND id NOT IN (SELECT text_id FROM ruleset_versions UNION SELECT ruleset_text_id FROM impacts"
    " UNION SELECT ruleset_text_id FROM studies)";

AgedRow read_aged(const Row& row) {
  return {.seq = row.integer(0), .id = row.text(1), .created_at = row.time(2), .ended_at = row.maybe_time(3)};
}

std::vector<AgedRow> jobs_by_age(Connection& db, const std::string& table, const AgedRow& after, std::int64_t limit) {
  return db.all("SELECT seq, id, created_at, CASE WHEN status NOT IN ('queued', 'running') THEN created_at END FROM " +
                    table + " WHERE id > $1 ORDER BY id LIMIT $2",
                {after.id, limit}, read_aged);
}

std::vector<AgedRow> entries_by_age(Connection& db, const std::string& table, const AgedRow& after,
                                    std::int64_t limit) {
  return db.all("SELECT seq, '', created_at, created_at FROM " + table + " WHERE seq > $1 ORDER BY seq LIMIT $2",
                {after.seq, limit}, read_aged);
}

/// `sql` gives the `seq`, the feed, the number and the nonce of each row in a range.
void note_pruned_entries(Connection& db, std::string_view sql, const std::vector<std::int64_t>& seqs) {
  const std::set going(seqs.begin(), seqs.end());
  std::map<std::int64_t, FeedEntry> latest;
  db.each(sql, {*going.begin(), *going.rbegin()}, [&](const Row& row) {
    if (!going.contains(row.integer(0)) || row.is_null(2)) return;
    FeedEntry& entry = latest[row.integer(1)];
    if (row.integer(2) > entry.number) entry = {.number = row.integer(2), .nonce = row.integer(3)};
  });
  for (const auto& [feed, entry] : latest) note_pruned(db, feed, entry);
}

}  // namespace

// An id starts with its time, so its index is also one by age.
std::vector<AgedRow> battles_by_age(Connection& db, const AgedRow& after, std::int64_t limit) {
  return db.all(
      "SELECT b.seq, b.id, b.created_at, "
      "CASE WHEN b.status = 'finished' THEN coalesce(f.finished_at, b.created_at) END "
      "FROM battles b LEFT JOIN battle_finishes f ON f.battle_seq = b.seq WHERE b.id > $1 ORDER BY b.id LIMIT $2",
      {after.id, limit}, read_aged);
}

std::vector<AgedRow> attacks_by_age(Connection& db, const AgedRow& after, std::int64_t limit) {
  return db.all("SELECT seq, id, created_at, finished_at FROM arena_attacks WHERE id > $1 ORDER BY id LIMIT $2",
                {after.id, limit}, read_aged);
}

std::vector<AgedRow> history_by_age(Connection& db, const AgedRow& after, std::int64_t limit) {
  return entries_by_age(db, "arena_history", after, limit);
}

std::vector<AgedRow> results_by_age(Connection& db, const AgedRow& after, std::int64_t limit) {
  return entries_by_age(db, "results", after, limit);
}

std::vector<AgedRow> audit_by_age(Connection& db, const AgedRow& after, std::int64_t limit) {
  return entries_by_age(db, "audit", after, limit);
}

std::vector<AgedRow> impacts_by_age(Connection& db, const AgedRow& after, std::int64_t limit) {
  return jobs_by_age(db, "impacts", after, limit);
}

std::vector<AgedRow> studies_by_age(Connection& db, const AgedRow& after, std::int64_t limit) {
  return jobs_by_age(db, "studies", after, limit);
}

void prune_battles(Connection& db, const std::vector<std::int64_t>& seqs) {
  note_pruned_entries(db, "SELECT battle_seq, 0, seq, nonce FROM battle_finishes WHERE battle_seq BETWEEN $1 AND $2",
                      seqs);
  delete_battles(db, seqs);
}

void prune_attacks(Connection& db, const std::vector<std::int64_t>& seqs) {
  note_pruned_entries(db, "SELECT seq, arena_id, settlement, nonce FROM arena_attacks WHERE seq BETWEEN $1 AND $2",
                      seqs);
  db.send("DELETE FROM arena_attacks WHERE seq = ANY($1)", {seqs});
}

void prune_history(Connection& db, const std::vector<std::int64_t>& seqs) {
  note_pruned(db, kHistoryFeed.id, {.number = seqs.back()});
  db.send("DELETE FROM arena_history WHERE seq = ANY($1)", {seqs});
}

void prune_results(Connection& db, const std::vector<std::int64_t>& seqs) {
  note_pruned_entries(db, "SELECT seq, -1, seq, nonce FROM results WHERE seq BETWEEN $1 AND $2", seqs);
  db.send("DELETE FROM results WHERE seq = ANY($1)", {seqs});
}

void delete_audit_entry(Connection& db, std::int64_t seq) { db.send("DELETE FROM audit WHERE seq = $1", {seq}); }

void delete_impact(Connection& db, std::int64_t seq) { db.execute("DELETE FROM impacts WHERE seq = $1", {seq}); }

void delete_study(Connection& db, std::int64_t seq) { db.execute("DELETE FROM studies WHERE seq = $1", {seq}); }

std::vector<UndeliveredEvent> undelivered_events(Connection& db, Time cutoff) {
  return db.all("SELECT type, subject FROM webhook_deliveries WHERE created_at < $1 AND next_attempt_at IS NOT NULL",
                {cutoff}, [](const Row& row) { return UndeliveredEvent{.type = row.text(0), .subject = row.text(1)}; });
}

std::int64_t count_failed_deliveries(Connection& db, Time cutoff) {
  return *db.integer("SELECT count(*) FROM webhook_deliveries WHERE created_at < $1 AND next_attempt_at IS NULL",
                     {cutoff});
}

std::int64_t delete_failed_deliveries(Connection& db, Time cutoff, std::int64_t most) {
  return db.execute(
      "DELETE FROM webhook_deliveries WHERE (webhook, id) IN (SELECT webhook, id FROM webhook_deliveries "
      "WHERE webhook IN (SELECT name FROM webhooks) AND next_attempt_at IS NULL AND created_at < $1 LIMIT $2)",
      {cutoff, most});
}

std::vector<DefenseVersion> replaced_defenses(Connection& db, DefenseVersion after, std::int64_t limit) {
  return db.all(
      "SELECT player_id, version FROM arena_defenses d WHERE (player_id, version) > ($1, $2) "
      "AND version < (SELECT defense_version FROM arena_players WHERE id = d.player_id) "
      "AND player_id NOT IN (SELECT attacker_id FROM arena_attacks WHERE status = 'queued') "
      "AND player_id NOT IN (SELECT defender_id FROM arena_attacks WHERE status = 'queued') "
      "ORDER BY player_id, version LIMIT $3",
      {after.player_id, after.version, limit},
      [](const Row& row) { return DefenseVersion{.player_id = row.integer(0), .version = row.integer(1)}; });
}

void delete_defense(Connection& db, DefenseVersion defense) {
  db.send("DELETE FROM arena_defenses WHERE player_id = $1 AND version = $2", {defense.player_id, defense.version});
}

std::vector<std::int64_t> unused_ruleset_texts(Connection& db, std::int64_t after, std::int64_t limit) {
  return db.all(
      std::string{"SELECT id FROM ruleset_texts WHERE id > $1"}.append(kTextIsUnused) + " ORDER BY id LIMIT $2",
      {after, limit}, [](const Row& row) { return row.integer(0); });
}

void delete_ruleset_text_if_unused(Connection& db, std::int64_t id) {
  db.lock(kRulesetTextsLock);
  db.send(std::string{"DELETE FROM ruleset_texts WHERE id = $1"}.append(kTextIsUnused), {id});
}

void delete_empty_blocks(Connection& db) {
  lock_search_index(db);
  db.execute(
      "DELETE FROM battle_blocks WHERE NOT EXISTS "
      "(SELECT 1 FROM battles WHERE seq >= battle_blocks.block * $1 AND seq < (battle_blocks.block + 1) * $1)",
      {kBlockBits});
}

}  // namespace riposte::store
