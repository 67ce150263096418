#include "service/search/search.hpp"

#include "service/battles/battle_document.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kBatch = 256;

void write_or_null(JsonWriter& out, std::string_view text) { text.empty() ? out.null() : out.value(text); }

}  // namespace

std::string list_battles(Database& database, const BattleFilter& filter, const Page& page) {
  // A battle that is still being written must not come in behind the first page.
  const std::int64_t before = page.after() ? page.after_integer(0) : database.settled_seq("battles") + 1;
  const BattleRange range{.before = before, .limit = page.fetch()};
  const auto rows = database.read([&](Connection& db) { return store::search_battles(db, filter, range); });
  return page.document(rows, write_listed_battle, [](const BattleRow& row) { return std::to_string(row.seq); });
}

void visit_battles(Database& database, const BattleFilter& filter, BattleRange range,
                   const std::function<void(const BattleRow&)>& visit) {
  range.before = std::min(range.before, database.read(store::last_battle_seq) + 1);
  for (std::int64_t left = range.limit; left > 0; left -= kBatch) {
    range.limit = std::min(left, kBatch);
    const auto rows = database.read([&](Connection& db) { return store::search_battles(db, filter, range); });
    for (const BattleRow& row : rows) visit(row);
    if (std::ssize(rows) < kBatch) return;
    (range.oldest_first ? range.after : range.before) = rows.back().seq;
  }
}

void write_team(JsonWriter& out, const std::vector<TallyLine>& lines, Side side) {
  out.begin_array();
  for (const TallyLine& line : lines) {
    if (line.is_skill || line.side != side) continue;
    for (std::int64_t i = 0; i < line.count; ++i) write_or_null(out, line.name);
  }
  out.end_array();
}

void write_listed_head(JsonWriter& out, const BattleRow& row) {
  write_battle_head(out, row);
  write_or_null(out.key("arena"), row.arena);
  const std::vector<TallyLine> lines = unpack_tallies(row.tallies);
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    write_or_null(out.key(name_of(side)).begin_object().key("id"), row.side_ids[index_of(side)]);
    write_team(out.key("team"), lines, side);
    out.end_object();
  }
}

void write_listed_battle(JsonWriter& out, const BattleRow& row) {
  write_listed_head(out.begin_object(), row);
  write_or_null(out.key("outcome"), row.outcome);
  out.member("rounds", row.rounds).end_object();
}

}  // namespace riposte
