#include "service/arena/ladder_store.hpp"

namespace riposte::store {

bool add_ladder_gap(Connection& db, std::int64_t arena_id, const LadderGap& gap) {
  const bool had_none = !first_ladder_gap(db, arena_id);
  db.send(
      "INSERT INTO arena_ladder_gaps (arena_id, group_name, rung) VALUES ($1, $2, $3) "
      "ON CONFLICT (arena_id, group_name) DO UPDATE SET rung = $3 WHERE arena_ladder_gaps.rung > $3",
      {arena_id, gap.group, gap.rung});
  return had_none;
}

void delete_ladder_gap(Connection& db, std::int64_t arena_id, std::string_view group) {
  db.send("DELETE FROM arena_ladder_gaps WHERE arena_id = $1 AND group_name = $2", {arena_id, group});
}

std::optional<LadderGap> first_ladder_gap(Connection& db, std::int64_t arena_id) {
  return db.one("SELECT group_name, rung FROM arena_ladder_gaps WHERE arena_id = $1 ORDER BY group_name LIMIT 1",
                {arena_id}, [](const Row& row) {
                  return LadderGap{row.text(0), row.integer(1)};
                });
}

}  // namespace riposte::store
