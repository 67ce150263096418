#include "service/impacts/impact_store.hpp"

#include "service/rulesets/ruleset_store.hpp"

namespace riposte::store {
namespace {

/// `rest` is the SQL from the column of findings on.
std::vector<ImpactRow> select_impacts(Connection& db, std::string_view rest, const SqlValues& values) {
  std::string sql =
      "SELECT i.seq, i.id, i.created_at, i.status, i.ruleset_name, i.ruleset_version, "
      "(SELECT hash FROM ruleset_texts WHERE id = i.ruleset_text_id), i.filter, i.most_battles, i.before_seq, i.total, "
      "i.done, i.failure, ";
  return db.all(sql.append(rest), values, [](const Row& row) {
    return ImpactRow{.seq = row.integer(0),
                     .id = row.text(1),
                     .created_at = row.time(2),
                     .status = row.text(3),
                     .ruleset_name = row.text(4),
                     .ruleset_version = row.integer(5),
                     .ruleset_hash = row.text(6),
                     .filter = row.text(7),
                     .most_battles = row.integer(8),
                     .before_seq = row.integer(9),
                     .total = row.maybe_integer(10),
                     .done = row.integer(11),
                     .failure = row.text(12),
                     .findings = row.text(13)};
  });
}

}  // namespace

void insert_impact(Connection& db, const ImpactRow& impact, std::string_view ruleset_text) {
  db.execute(
      "INSERT INTO impacts (id, created_at, status, ruleset_text_id, ruleset_name, ruleset_version, filter, "
      "most_battles, before_seq, findings) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      {impact.id, impact.created_at, impact.status, put_ruleset_text(db, impact.ruleset_hash, ruleset_text),
       null_if_empty(impact.ruleset_name), impact.ruleset_name.empty() ? nullptr : SqlValue{impact.ruleset_version},
       impact.filter, impact.most_battles, impact.before_seq, impact.findings});
}

void update_impact(Connection& db, const ImpactRow& impact) {
  db.execute(
      "UPDATE impacts SET status = $2, before_seq = $3, total = $4, done = $5, failure = $6, findings = $7 "
      "WHERE id = $1",
      {impact.id, impact.status, impact.before_seq, impact.total, impact.done, null_if_empty(impact.failure),
       impact.findings});
}

std::optional<ImpactRow> find_impact(Connection& db, std::string_view id) {
  std::vector<ImpactRow> found = select_impacts(db, "i.findings FROM impacts i WHERE i.id = $1", {id});
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::vector<ImpactRow> list_impacts(Connection& db, std::int64_t before, std::int64_t limit) {
  return select_impacts(db, "NULL FROM impacts i WHERE i.seq < $1 ORDER BY i.seq DESC LIMIT $2", {before, limit});
}

std::int64_t count_impacts_under_way(Connection& db) {
  return *db.integer("SELECT count(*) FROM impacts WHERE status IN ('queued', 'running')");
}

}  // namespace riposte::store
