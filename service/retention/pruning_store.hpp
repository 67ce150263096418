#pragma once

#include "service/db/sql.hpp"

namespace riposte {

/// A row that pruning may come to.
struct AgedRow {
  std::int64_t seq = 0;
  /// Empty for a row that has none.
  std::string id;
  Time created_at;
  /// Nothing while it is under way.
  std::optional<Time> ended_at;
};

struct UndeliveredEvent {
  std::string type;
  std::string subject;
};

struct DefenseVersion {
  std::int64_t player_id = 0;
  std::int64_t version = 0;
};

namespace store {

/// Each gives the rows that follow `after`, oldest first.
std::vector<AgedRow> battles_by_age(Connection& db, const AgedRow& after, std::int64_t limit);
std::vector<AgedRow> attacks_by_age(Connection& db, const AgedRow& after, std::int64_t limit);
std::vector<AgedRow> history_by_age(Connection& db, const AgedRow& after, std::int64_t limit);
std::vector<AgedRow> results_by_age(Connection& db, const AgedRow& after, std::int64_t limit);
std::vector<AgedRow> audit_by_age(Connection& db, const AgedRow& after, std::int64_t limit);
std::vector<AgedRow> impacts_by_age(Connection& db, const AgedRow& after, std::int64_t limit);
std::vector<AgedRow> studies_by_age(Connection& db, const AgedRow& after, std::int64_t limit);

/// These four also note what the feeds have lost.
void prune_battles(Connection& db, const std::vector<std::int64_t>& seqs);
void prune_attacks(Connection& db, const std::vector<std::int64_t>& seqs);
void prune_history(Connection& db, const std::vector<std::int64_t>& seqs);
void prune_results(Connection& db, const std::vector<std::int64_t>& seqs);
void delete_audit_entry(Connection& db, std::int64_t seq);
void delete_impact(Connection& db, std::int64_t seq);
void delete_study(Connection& db, std::int64_t seq);

/// Those from before `cutoff` that a webhook is still to get.
std::vector<UndeliveredEvent> undelivered_events(Connection& db, Time cutoff);
/// The deliveries from before `cutoff` that have failed for good.
std::int64_t count_failed_deliveries(Connection& db, Time cutoff);
std::int64_t delete_failed_deliveries(Connection& db, Time cutoff, std::int64_t most);

/// Those that a newer version has replaced, and whose player is in no queued attack. In order, past `after`.
std::vector<DefenseVersion> replaced_defenses(Connection& db, DefenseVersion after, std::int64_t limit);
void delete_defense(Connection& db, DefenseVersion defense);

/// The ids, past `after`, of the ruleset texts that no name, battle, impact job or study has.
std::vector<std::int64_t> unused_ruleset_texts(Connection& db, std::int64_t after, std::int64_t limit);
/// Leaves it if it has come into use.
void delete_ruleset_text_if_unused(Connection& db, std::int64_t id);

/// Takes the blocks that have no battle left out of the search index.
void delete_empty_blocks(Connection& db);

}  // namespace store
}  // namespace riposte
