#include "service/audit/audit_store.hpp"

#include <fmt/format.h>

namespace riposte::store {

void audit(Connection& db, const Author& author, const AuditedChange& change, Time now) {
  db.insert_next("audit",
                 "INSERT INTO audit (seq, created_at, via, actor, action, target_kind, target, player, state_before, "
                 "state_after, note) "
                 "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
                 {nullptr, now, author.via, null_if_empty(author.key), change.action, null_if_empty(change.target_kind),
                  null_if_empty(change.target), null_if_empty(change.player), null_if_empty(change.before),
                  null_if_empty(change.after), null_if_empty(author.note)});
}

std::vector<AuditEntry> audit_entries(Connection& db, const AuditFilter& filter, std::int64_t before,
                                      std::int64_t limit) {
  std::string sql =
      "SELECT seq, created_at, via, actor, note, action, target_kind, target, player, state_before, state_after "
      "FROM audit WHERE seq < $1";
  SqlValues values{before, limit};
  for (const auto& [column, wanted] : {std::pair{"action", &filter.action},
                                       {"actor", &filter.key},
                                       {"target", &filter.target},
                                       {"player", &filter.player}}) {
    if (wanted->empty()) continue;
    values.emplace_back(*wanted);
    sql += fmt::format(" AND {} = ${}", column, values.size());
  }
  return db.all(sql + " ORDER BY seq DESC LIMIT $2", values, [](const Row& row) {
    return AuditEntry{.seq = row.integer(0),
                      .created_at = row.time(1),
                      .author = {row.text(2), row.text(3), row.text(4)},
                      .change = {row.text(5), row.text(6), row.text(7), row.text(8), row.text(9), row.text(10)}};
  });
}

}  // namespace riposte::store
