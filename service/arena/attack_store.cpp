#include "service/arena/attack_store.hpp"

namespace riposte::store {
namespace {

std::string select_attacks(std::string_view rest) {
  return std::string{
      "SELECT seq, id, arena_id, (SELECT coalesce(deleted_as, name) FROM arenas WHERE id = a.arena_id), "
      "season_id, (SELECT number FROM arena_seasons WHERE id = a.season_id), "
      "attacker_id, (SELECT name FROM arena_players WHERE id = a.attacker_id), party_version, attacker_before, "
      "attacker_after, "
      "defender_id, (SELECT name FROM arena_players WHERE id = a.defender_id), defense_version, defender_before, "
      "defender_after, "
      "party, ruleset_name, ruleset_version, seed, ticket, ticket_day, revenge_of, avenged, created_at, status, "
      "finished_at, cause, settlement, battle, outcome, nonce, engine, best_of, tags, battles FROM arena_attacks a "
      "WHERE "}
      .append(rest);
}

Attack::Side read_side(const Row& row, int first) {
  return {.player_id = row.integer(first),
          .name = row.text(first + 1),
          .defense_version = row.integer(first + 2),
          .before = row.real(first + 3),
          .after = row.real(first + 4)};
}

Attack read_attack(const Row& row) {
  return {.seq = row.integer(0),
          .id = row.text(1),
          .arena_id = row.integer(2),
          .arena = row.text(3),
          .season_id = row.integer(4),
          .season = row.integer(5),
          .attacker = read_side(row, 6),
          .defender = read_side(row, 11),
          .party = row.text(16),
          .ruleset_name = row.text(17),
          .ruleset_version = row.integer(18),
          .seed = static_cast<std::uint64_t>(row.integer(19)),
          .engine = row.integer(32),
          .best_of = row.integer(33),
          .tags = row.text(34),
          .ticket = static_cast<Ticket>(row.integer(20)),
          .ticket_day = row.integer(21),
          .revenge_of = row.text(22),
          .avenged = row.integer(23) != 0,
          .created_at = row.time(24),
          .status = row.text(25),
          .finished_at = row.time(26),
          .cause = row.text(27),
          .entry = {.number = row.integer(28), .nonce = row.integer(31)},
          .battle = row.text(29),
          .battles = row.text(35),
          .outcome = row.text(30)};
}

/// From the oldest queued attack to the newest. It takes two seeks, and is never less than their number.
std::int64_t queue_span(Connection& db) {
  return db
      .integer(
          "SELECT (SELECT max(seq) FROM arena_attacks) - seq + 1 FROM arena_attacks WHERE status = 'queued' "
          "ORDER BY seq LIMIT 1")
      .value_or(0);
}

}  // namespace

void insert_attack(Connection& db, Attack& attack) {
  attack.seq = db.insert_next(
      "arena_attacks",
      "INSERT INTO arena_attacks (seq, id, arena_id, season_id, attacker_id, defender_id, party_version, "
      "defense_version, ruleset_name, ruleset_version, seed, ticket, ticket_day, revenge_of, created_at, party, "
      "engine, best_of, tags, outcome, battle, status) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, "
      "'queued')",
      {nullptr,
       attack.id,
       attack.arena_id,
       attack.season_id,
       attack.attacker.player_id,
       attack.defender.player_id,
       attack.attacker.defense_version,
       attack.defender.defense_version,
       attack.ruleset_name,
       attack.ruleset_version,
       attack.seed,
       static_cast<int>(attack.ticket),
       attack.ticket_day,
       null_if_empty(attack.revenge_of),
       attack.created_at,
       null_if_empty(attack.party),
       attack.engine,
       attack.best_of,
       null_if_empty(attack.tags),
       null_if_empty(attack.outcome),
       null_if_empty(attack.battle)});
}

void finish_attack(Connection& db, const Attack& attack) {
  db.send(
      "UPDATE arena_attacks SET status = $2, finished_at = $3, cause = $4, settlement = nullif($5, 0), battle = $6, "
      "outcome = $7, attacker_before = $8, attacker_after = $9, defender_before = $10, defender_after = $11, "
      "nonce = $12, battles = $13, party = NULL WHERE seq = $1",
      {attack.seq, attack.status, attack.finished_at, null_if_empty(attack.cause), attack.entry.number,
       null_if_empty(attack.battle), null_if_empty(attack.outcome), attack.attacker.before, attack.attacker.after,
       attack.defender.before, attack.defender.after, attack.entry.nonce, null_if_empty(attack.battles)});
}

void set_avenged(Connection& db, std::string_view id, bool avenged) {
  db.send("UPDATE arena_attacks SET avenged = $2 WHERE id = $1", {id, avenged});
}

std::optional<Attack> find_attack(Connection& db, std::string_view id) {
  return db.one(select_attacks("id = $1"), {id}, read_attack);
}

Attack attack_by_seq(Connection& db, std::int64_t seq) { return attacks_where(db, "seq = $1", {seq}).at(0); }

std::map<std::int64_t, Attack> attacks_by_seq(Connection& db, const std::vector<std::int64_t>& seqs) {
  std::map<std::int64_t, Attack> attacks;
  db.each(select_attacks("seq = ANY($1)"), {seqs},
          [&](const Row& row) { attacks.emplace(row.integer(0), read_attack(row)); });
  return attacks;
}

std::vector<Attack> attacks_where(Connection& db, std::string_view rest, const SqlValues& values) {
  return db.all(select_attacks(rest), values, read_attack);
}

std::set<std::int64_t> hold_queued_attacks(Connection& db, const std::vector<std::int64_t>& seqs) {
  std::set<std::int64_t> queued;
  db.each("SELECT seq, status FROM arena_attacks WHERE seq = ANY($1) ORDER BY seq FOR UPDATE", {seqs},
          [&](const Row& row) {
            if (row.text(1) == "queued") queued.insert(row.integer(0));
          });
  return queued;
}

std::int64_t last_settlement(Connection& db, std::int64_t arena_id) {
  return std::max(
      *db.integer("SELECT max(settlement) FROM arena_attacks WHERE arena_id = $1 AND settlement IS NOT NULL",
                  {arena_id}),
      last_pruned(db, settlements_feed(arena_id)).number);
}

Feed settlements_feed(std::int64_t arena_id) {
  return {arena_id, "SELECT settlement AS number, nonce FROM arena_attacks WHERE arena_id = $1"};
}

std::vector<Attack> settlements_after(Connection& db, std::int64_t arena_id, std::int64_t after, std::int64_t limit) {
  return db.all(select_attacks("arena_id = $1 AND settlement > $2 ORDER BY settlement LIMIT $3"),
                {arena_id, after, limit}, read_attack);
}

bool has_queued_attacks(Connection& db, std::int64_t count) {
  // The span nearly always spares the count.
  return queue_span(db) >= count && db.integer("SELECT count(*) FROM arena_attacks WHERE status = 'queued'") >= count;
}

std::int64_t count_queued_attacks(Connection& db, std::int64_t season_id) {
  return *db.integer("SELECT count(*) FROM arena_attacks WHERE status = 'queued' AND season_id = $1", {season_id});
}

std::vector<std::int64_t> queued_attacks(Connection& db, std::int64_t season_id, std::int64_t limit) {
  return db.all("SELECT seq FROM arena_attacks WHERE status = 'queued' AND season_id = $1 ORDER BY seq LIMIT $2",
                {season_id, limit}, [](const Row& row) { return row.integer(0); });
}

void record_meeting(Connection& db, const Attack& attack, Time expired) {
  db.send("DELETE FROM arena_meetings WHERE attacker_id = $1 AND met_at <= $2", {attack.attacker.player_id, expired});
  db.send("INSERT INTO arena_meetings (attacker_id, attack_seq, defender_id, met_at) VALUES ($1, $2, $3, $4)",
          {attack.attacker.player_id, attack.seq, attack.defender.player_id, attack.created_at});
}

void forget_meeting(Connection& db, const Attack& attack) {
  db.send("DELETE FROM arena_meetings WHERE attacker_id = $1 AND attack_seq = $2",
          {attack.attacker.player_id, attack.seq});
}

std::map<std::int64_t, std::int64_t> count_meetings(Connection& db, std::int64_t attacker_id, Time expired) {
  std::map<std::int64_t, std::int64_t> counts;
  db.each("SELECT defender_id FROM arena_meetings WHERE attacker_id = $1 AND met_at > $2", {attacker_id, expired},
          [&](const Row& row) { ++counts[row.integer(0)]; });
  return counts;
}

}  // namespace riposte::store
