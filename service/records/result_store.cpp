#include "service/records/result_store.hpp"

namespace riposte::store {

std::vector<ResultRow> results_after(Connection& db, std::int64_t after, std::int64_t limit) {
  return db.all(
      "SELECT seq, nonce, kind, subject, created_at FROM results WHERE seq > $1 ORDER BY seq LIMIT $2", {after, limit},
      [](const Row& row) {
        return ResultRow{
            {row.integer(0), row.integer(1)}, static_cast<ResultKind>(row.integer(2)), row.integer(3), row.time(4)};
      });
}

}  // namespace riposte::store
