#include "service/battles/battle_store.hpp"

#include <map>
#include <set>

#include "service/app/feed_store.hpp"
#include "service/battles/battle_index.hpp"
#include "service/rulesets/ruleset_store.hpp"

namespace riposte::store {

void insert_battle(Connection& db, BattleRow& battle, std::string_view ruleset_text, std::string_view blob) {
  // The text of a named ruleset is there already, and is never pruned.
  if (battle.ruleset_name.empty()) put_ruleset_text(db, battle.ruleset_hash, ruleset_text);
  battle.seq = db.insert_next(
      "battles",
      "INSERT INTO battles (seq, id, created_at, status, ruleset_text_id, ruleset_name, ruleset_version, seed, "
      "party_id, enemy_id, arena, tags, outcome, rounds, tallies) "
      "VALUES ($1, $2, $3, $4, (SELECT id FROM ruleset_texts WHERE hash = $5), $6, $7, $8, $9, $10, $11, $12, $13, "
      "$14, $15)",
      {nullptr, battle.id, battle.created_at, name_of(battle.status), battle.ruleset_hash,
       null_if_empty(battle.ruleset_name), battle.ruleset_name.empty() ? nullptr : SqlValue{battle.ruleset_version},
       battle.seed, null_if_empty(battle.side_ids[0]), null_if_empty(battle.side_ids[1]), null_if_empty(battle.arena),
       battle.tags, null_if_empty(battle.outcome), battle.rounds, Blob{battle.tallies}});
  db.send("INSERT INTO battle_blobs (battle_seq, data) VALUES ($1, $2)", {battle.seq, Blob{blob}});
  index_new_battle(db, battle);
  if (battle.is_finished()) add_result(db, ResultKind::kBattle, battle.seq, battle.created_at);
}

void lock_battle(Connection& db, std::string_view id) { db.lock(std::string{"battle "}.append(id)); }

void set_battle_rounds(Connection& db, std::int64_t seq, int rounds) {
  db.send("UPDATE battles SET rounds = $2 WHERE seq = $1", {seq, rounds});
}

void update_battle(Connection& db, const BattleRow& before, const BattleRow& battle, std::string_view blob) {
  rekey_battle(db, before, battle);
  db.send(
      "UPDATE battles SET status = $2, party_id = $3, enemy_id = $4, tags = $5, outcome = $6, rounds = $7, "
      "tallies = $8, verdict = $9 WHERE seq = $1",
      {battle.seq, name_of(battle.status), null_if_empty(battle.side_ids[0]), null_if_empty(battle.side_ids[1]),
       battle.tags, null_if_empty(battle.outcome), battle.rounds, Blob{battle.tallies}, null_if_empty(battle.verdict)});
  db.send("UPDATE battle_blobs SET data = $2 WHERE battle_seq = $1", {battle.seq, Blob{blob}});
}

void delete_battles(Connection& db, const std::vector<std::int64_t>& seqs) {
  lock_search_index(db);
  // Those of a block share their rows of the index, so each of these is changed once.
  std::map<std::int64_t, std::set<std::int64_t>> blocks;
  for (const std::int64_t seq : seqs) blocks[seq / kBlockBits].insert(seq);
  for (const auto& [block, going] : blocks) {
    std::vector<BattleRow> battles =
        select_battles(db, "WHERE b.seq BETWEEN $1 AND $2", {*going.begin(), *going.rbegin()});
    std::erase_if(battles, [&wanted = going](const BattleRow& battle) { return !wanted.contains(battle.seq); });
    unindex_battles(db, block, battles);
    if (battles.size() == static_cast<std::size_t>(*going.rbegin() - *going.begin() + 1)) {
      db.send("DELETE FROM battles WHERE seq BETWEEN $1 AND $2", {*going.begin(), *going.rbegin()});
      continue;
    }
    for (const std::int64_t seq : going) db.send("DELETE FROM battles WHERE seq = $1", {seq});
  }
}

std::vector<BattleRow> select_battles(Connection& db, std::string_view rest, const SqlValues& values) {
  std::string sql =
      "SELECT b.seq, b.id, b.created_at, b.status, b.ruleset_name, b.ruleset_version, "
      "(SELECT hash FROM ruleset_texts WHERE id = b.ruleset_text_id), b.seed, b.party_id, b.enemy_id, b.tags, "
      "b.outcome, b.rounds, b.arena, b.tallies, b.verdict FROM battles b ";
  return db.all(sql.append(rest), values, [](const Row& row) {
    return BattleRow{.seq = row.integer(0),
                     .id = row.text(1),
                     .created_at = row.time(2),
                     .status = static_cast<BattleStatus>(std::ranges::find(kBattleStatusNames, row.text(3)) -
                                                         kBattleStatusNames.begin()),
                     .ruleset_name = row.text(4),
                     .ruleset_version = row.integer(5),
                     .ruleset_hash = row.text(6),
                     .seed = static_cast<std::uint64_t>(row.integer(7)),
                     .side_ids = {row.text(8), row.text(9)},
                     .arena = row.text(13),
                     .tags = row.text(10),
                     .outcome = row.text(11),
                     .rounds = static_cast<int>(row.integer(12)),
                     .tallies = row.blob(14),
                     .verdict = row.text(15)};
  });
}

std::optional<BattleRow> find_battle(Connection& db, std::string_view id) {
  std::vector<BattleRow> found = select_battles(db, "WHERE b.id = $1", {id});
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::optional<std::string> find_battle_blob(Connection& db, std::int64_t seq) {
  return db.one("SELECT data FROM battle_blobs WHERE battle_seq = $1", {seq},
                [](const Row& row) { return row.blob(0); });
}

std::string battle_blob(Connection& db, std::int64_t seq) { return find_battle_blob(db, seq).value_or(""); }

std::string open_battle_commands(Connection& db, std::int64_t battle_seq, std::int64_t first) {
  std::string list = "[";
  db.each("SELECT command FROM battle_commands WHERE battle_seq = $1 AND number >= $2 ORDER BY number",
          {battle_seq, first}, [&](const Row& row) { list.append(list.size() > 1 ? "," : "").append(row.text(0)); });
  return list + ']';
}

}  // namespace riposte::store
