#include "service/retention/erasure_store.hpp"
#include "service/retention/mentions.hpp"

namespace riposte::store {

void insert_erasure(Connection& db, const ErasureRecord& record) {
  db.send("INSERT INTO erasures (id, player_hash, options) VALUES ($1, $2, $3)",
          {record.id, record.player_hash, record.options});
}

std::vector<ErasureRecord> erasures(Connection& db) {
  return db.all("SELECT id, player_hash, options FROM erasures ORDER BY id", {}, [](const Row& row) {
    return ErasureRecord{.id = row.text(0), .player_hash = row.text(1), .options = row.text(2)};
  });
}

void each_stored_id(Connection& db, const std::function<void(std::string_view)>& visit) {
  db.each(
      "SELECT name FROM arena_players UNION ALL SELECT party_id FROM battles UNION ALL SELECT enemy_id FROM battles",
      {}, [&](const Row& row) { visit(row.text(0)); });
  db.each("SELECT note FROM audit WHERE note IS NOT NULL", {},
          [&](const Row& row) { each_mention(row.text(0), visit); });
  db.each("SELECT tags FROM arena_attacks WHERE tags IS NOT NULL", {},
          [&](const Row& row) { each_mention(row.text(0), visit); });
}

void each_stored_label(Connection& db, const std::function<void(std::string_view)>& visit) {
  db.each("SELECT tags FROM battles WHERE tags <> '{}' UNION ALL SELECT filter FROM impacts", {},
          [&](const Row& row) { visit(row.text(0)); });
}

std::vector<std::pair<std::string, std::size_t>> erased_sides(Connection& db) {
  return db.all(
      "SELECT id, 0 FROM battles WHERE party_id = $1 "
      "UNION ALL SELECT id, 1 FROM battles WHERE enemy_id = $1 AND arena IS NOT NULL",
      {kErased}, [](const Row& row) {
        return std::pair{row.text(0), static_cast<std::size_t>(row.integer(1))};
      });
}

std::vector<std::int64_t> players_named(Connection& db, std::string_view name) {
  return db.all("SELECT id FROM arena_players WHERE name = $1", {name}, [](const Row& row) { return row.integer(0); });
}

std::vector<Attack> queued_attacks_with(Connection& db, std::int64_t player_id, std::int64_t limit) {
  return attacks_where(db, "status = 'queued' AND (attacker_id = $1 OR defender_id = $1) ORDER BY seq LIMIT $2",
                       {player_id, limit});
}

std::vector<Attack> attacks_that_may_name(Connection& db, const std::vector<std::int64_t>& player_ids,
                                          std::string_view text, std::int64_t first) {
  return attacks_where(db,
                       "seq BETWEEN $1 AND $2 AND (attacker_id = ANY($3) OR defender_id = ANY($3) OR replace(tags, $4, "
                       "'') <> tags) ORDER BY seq",
                       {first, first + kRowsPerScan - 1, player_ids, text});
}

void replace_attack_tags(Connection& db, std::int64_t seq, std::string_view tags) {
  db.send("UPDATE arena_attacks SET tags = $2 WHERE seq = $1", {seq, tags});
}

std::vector<AuditEntry> audit_that_may_name(Connection& db, std::string_view id) {
  return db.all("SELECT seq, note, player FROM audit WHERE player = $1 OR replace(note, $1, '') <> note ORDER BY seq",
                {id}, [](const Row& row) {
                  return AuditEntry{
                      .seq = row.integer(0), .author = {.note = row.text(1)}, .change = {.player = row.text(2)}};
                });
}

void erase_from_audit(Connection& db, std::int64_t seq, std::string_view id) {
  db.send(
      "UPDATE audit SET player = CASE WHEN player = $2 THEN $3 ELSE player END, note = CASE WHEN note IS NOT NULL THEN "
      "$3 END WHERE seq = $1",
      {seq, id, kErased});
}

std::vector<std::pair<std::int64_t, std::string>> defenses_of(Connection& db, std::int64_t player_id) {
  return db.all("SELECT version, side FROM arena_defenses WHERE player_id = $1 ORDER BY version", {player_id},
                [](const Row& row) {
                  return std::pair{row.integer(0), row.text(1)};
                });
}

void anonymise_player(Connection& db, std::int64_t player_id) {
  db.execute("UPDATE arena_players SET name = $2 WHERE id = $1", {player_id, kErased});
  db.execute("DELETE FROM arena_defenses WHERE player_id = $1", {player_id});
}

std::optional<std::int64_t> next_battle_seq(Connection& db, std::int64_t after) {
  return db.integer("SELECT seq FROM battles WHERE seq > $1 ORDER BY seq LIMIT 1", {after});
}

// `replace` is the one test for a substring that both databases spell alike, and it has no wildcards to escape.
std::vector<BattleRow> battles_that_may_name(Connection& db, std::string_view id, std::string_view text,
                                             std::int64_t first, std::int64_t last) {
  return select_battles(db,
                        "WHERE b.seq BETWEEN $1 AND $2 "
                        "AND (b.party_id = $3 OR b.enemy_id = $3 OR replace(b.tags, $4, '') <> b.tags) "
                        "ORDER BY b.seq",
                        {first, last, id, text});
}

std::vector<BattleRow> battles_with_erased_side(Connection& db, std::int64_t after, std::int64_t limit) {
  return select_battles(db, "WHERE b.seq > $1 AND $2 IN (b.party_id, b.enemy_id) ORDER BY b.seq LIMIT $3",
                        {after, kErased, limit});
}

std::vector<std::string> impacts_that_may_name(Connection& db, std::string_view text) {
  return db.all("SELECT i.id FROM impacts i WHERE replace(i.filter, $1, '') <> i.filter", {text},
                [](const Row& row) { return row.text(0); });
}

void replace_impact_filter(Connection& db, std::string_view id, std::string_view filter) {
  db.execute("UPDATE impacts SET filter = $2 WHERE id = $1", {id, filter});
}

}  // namespace riposte::store
