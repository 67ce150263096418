#include "service/battles/battle_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <unordered_map>

#include "resolver/core/sha256.hpp"
#include "resolver/json/json.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/battles/battle_tallies.hpp"

namespace riposte::store {
namespace {

/// What each kind of key or term starts with. Stored indexes hold these.
enum TermKind : char {
  kParticipant = 'p',
  kTag = 'g',
  kTemplate = 't',
  kSkill = 'k',
  kOutcome = 'o',
  kRuleset = 'r',
  kArena = 'a',
  kStatus = 's',
};

void add_term(std::vector<std::string>& terms, TermKind kind, std::string_view text) {
  if (!text.empty()) terms.emplace_back(1, kind).append(text);
}

void add_key(std::vector<std::int64_t>& keys, TermKind kind, const std::string& text) {
  if (text.empty()) return;
  const std::string hex = sha256_hex(static_cast<char>(kind) + text);
  std::uint64_t key = 0;
  std::from_chars(hex.data(), hex.data() + 2 * sizeof key, key, 16);
  keys.push_back(static_cast<std::int64_t>(key));
}

template <typename T>
std::vector<T> sorted_set(std::vector<T> items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

template <typename T>
std::vector<T> without(const std::vector<T>& items, const std::vector<T>& others) {
  std::vector<T> rest;
  std::ranges::set_difference(items, others, std::back_inserter(rest));
  return rest;
}

/// Calls `visit(term)` for each, and for some more than once.
void for_each_term(const BattleRow& battle, const auto& visit) {
  std::string term;
  const auto add = [&](TermKind kind, std::string_view text) {
    if (!text.empty()) visit(term.assign(1, kind).append(text));
  };
  add(kOutcome, battle.outcome);
  add(kArena, battle.arena);
  add(kStatus, name_of(battle.status));
  add(kRuleset, battle.ruleset_hash);
  if (!battle.ruleset_name.empty()) {
    add(kRuleset, battle.ruleset_name);
    add(kRuleset, battle.ruleset_name + '@' + std::to_string(battle.ruleset_version));
  }
  try {
    for (const TallyLine& line : unpack_tallies(battle.tallies)) add(line.is_skill ? kSkill : kTemplate, line.name);
  } catch (const DamagedBlob&) {
    // One damaged row must not keep its block from being sealed, and with it every later block.
    return;
  }
}

std::uint64_t bit_of(std::int64_t seq) { return std::uint64_t{1} << (seq % kWordBits); }
std::uint64_t& word_of(BlockBits& bits, std::int64_t seq) { return bits[seq % kBlockBits / kWordBits]; }

void add_to_key(Connection& db, std::int64_t key, std::int64_t seq) {
  // Many battles may share a tag, so a writer that finds the word's row locked adds another.
  constexpr std::string_view kWithoutWaiting =
      "WITH merged AS (UPDATE battle_keys SET bits = bits | $3 WHERE ctid = "
      "(SELECT ctid FROM battle_keys WHERE key = $1 AND word = $2 LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING 1) "
      "INSERT INTO battle_keys (key, word, bits) SELECT $1, $2, $3 WHERE NOT EXISTS (SELECT FROM merged)";
  constexpr std::string_view kInOneRow =
      "INSERT INTO battle_keys (key, word, bits) VALUES ($1, $2, $3) "
      "ON CONFLICT (key, word) DO UPDATE SET bits = bits | excluded.bits";
  db.send(db.has_parallel_writers() ? kWithoutWaiting : kInOneRow, {key, seq / kWordBits, bit_of(seq)});
}

void remove_from_key(Connection& db, std::int64_t key, std::int64_t word, std::uint64_t bits) {
  const SqlValues values{key, word, bits};
  db.send("DELETE FROM battle_keys WHERE key = $1 AND word = $2 AND (bits & ~$3) = 0", values);
  db.send("UPDATE battle_keys SET bits = bits & ~$3 WHERE key = $1 AND word = $2 AND (bits & $3) <> 0", values);
}

bool is_sealed(Connection& db, std::int64_t block) {
  return db.integer("SELECT 1 FROM battle_blocks WHERE block = $1", {block}).has_value();
}

void put_term(Connection& db, const std::string& term, std::int64_t block, const BlockBits& bits) {
  if (bits == BlockBits{}) {
    db.send("DELETE FROM battle_terms WHERE term = $1 AND block = $2", {term, block});
    return;
  }
  std::string bytes;
  for (std::size_t i = 0; i < sizeof bits; ++i) bytes += static_cast<char>(bits[i / 8] >> (i % 8 * 8));
  db.send(
      "INSERT INTO battle_terms (term, block, bits) VALUES ($1, $2, $3) "
      "ON CONFLICT (term, block) DO UPDATE SET bits = excluded.bits",
      {term, block, Blob{bytes}});
}

/// Some bits of a block for each term.
using TermBits = std::unordered_map<std::string, BlockBits>;

void mark_terms(TermBits& marks, const BattleRow& battle) {
  for_each_term(battle, [&](const std::string& term) { word_of(marks[term], battle.seq) |= bit_of(battle.seq); });
}

/// The terms that a battle may still have from when it was open.
void mark_open_terms(TermBits& marks, std::int64_t seq) {
  for (const BattleStatus status : {BattleStatus::kWaiting, BattleStatus::kIssued})
    word_of(marks[std::string{kStatus}.append(name_of(status))], seq) |= bit_of(seq);
}

void set_terms(Connection& db, std::int64_t block, const TermBits& marks, bool holds) {
  TermBits stored;
  db.each("SELECT term, bits FROM battle_terms WHERE term = ANY($1) AND block = $2",
          {list_of(marks, [](const auto& mark) { return mark.first; }), block},
          [&](const Row& row) { stored.emplace(row.text(0), block_bits(row.blob(1))); });
  for (const auto& [term, marked] : marks) {
    BlockBits bits = stored[term];
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = holds ? bits[i] | marked[i] : bits[i] & ~marked[i];
    if (bits != stored[term]) put_term(db, term, block, bits);
  }
}

constexpr std::string_view kUnindexedFinishes =
    "battle_finishes WHERE seq > coalesce((SELECT last_finish FROM battle_index), 0)";

/// A full block as it was at one moment.
struct BlockSummary {
  std::int64_t block = 0;
  TermBits terms;
  Time earliest = Time::max();
  Time latest = Time::min();
  std::int64_t battles = 0;
  std::int64_t finished = 0;
};

SqlValues seqs_of(std::int64_t block) { return {block * kBlockBits, (block + 1) * kBlockBits}; }

BlockSummary summarize(Connection& db, std::int64_t block) {
  BlockSummary summary{.block = block};
  for (const BattleRow& battle : select_battles(db, "WHERE b.seq >= $1 AND b.seq < $2", seqs_of(block))) {
    mark_terms(summary.terms, battle);
    summary.earliest = std::min(summary.earliest, battle.created_at);
    summary.latest = std::max(summary.latest, battle.created_at);
    ++summary.battles;
    summary.finished += battle.is_finished() ? 1 : 0;
  }
  return summary;
}

/// A full block's terms change only when one of its battles finishes or is deleted, and neither can be undone.
bool is_current(Connection& db, const BlockSummary& summary) {
  const auto counts = [](const Row& row) { return std::pair{row.integer(0), row.integer(1)}; };
  return db.one(
             "SELECT count(*), count(CASE WHEN status = 'finished' THEN 1 END) FROM battles WHERE seq >= $1 AND seq < "
             "$2",
             seqs_of(summary.block), counts) == std::pair{summary.battles, summary.finished};
}

/// Blocks are sealed in order, so it is that of the first battle after the last sealed one, if it ends by `last_seq`.
std::optional<std::int64_t> next_full_block(Connection& db, std::int64_t last_seq) {
  return db.integer(
      "SELECT seq / $1 FROM (SELECT min(seq) AS seq FROM battles "
      "WHERE seq >= (SELECT coalesce(max(block) + 1, 0) * $1 FROM battle_blocks)) AS unsealed "
      "WHERE (seq / $1 + 1) * $1 - 1 <= $2",
      {kBlockBits, last_seq});
}

void seal(Connection& db, BlockSummary& summary) {
  lock_search_index(db);
  // Another node may have come first.
  if (is_sealed(db, summary.block)) return;
  if (!is_current(db, summary)) summary = summarize(db, summary.block);
  if (summary.battles == 0) return;
  for (const auto& [term, bits] : summary.terms) put_term(db, term, summary.block, bits);
  db.send("INSERT INTO battle_blocks (block, earliest, latest) VALUES ($1, $2, $3)",
          {summary.block, summary.earliest, summary.latest});
}

}  // namespace

BlockBits block_bits(std::string_view bytes) {
  BlockBits bits{};
  for (std::size_t i = 0; i < std::min(bytes.size(), sizeof bits); ++i) {
    bits[i / 8] |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (i % 8 * 8);
  }
  return bits;
}

std::vector<std::int64_t> keys_of(const BattleFilter& filter) {
  std::vector<std::int64_t> keys;
  for (const std::string& id : filter.participants) add_key(keys, kParticipant, id);
  for (const std::string& tag : filter.tags) add_key(keys, kTag, tag);
  return keys;
}

std::vector<std::int64_t> keys_of(const BattleRow& battle) {
  std::vector<std::int64_t> keys;
  for (const std::string& id : battle.side_ids) add_key(keys, kParticipant, id);
  const Json tags = Json::parse(battle.tags);
  for (const Json& tag : tags.children()) add_key(keys, kTag, tag.key() + ':' + tag.text());
  return sorted_set(std::move(keys));
}

std::vector<std::string> terms_of(const BattleFilter& filter) {
  std::vector<std::string> terms;
  add_term(terms, kOutcome, filter.outcome);
  add_term(terms, kArena, filter.arena);
  add_term(terms, kStatus, filter.status);
  add_term(terms, kRuleset, filter.ruleset);
  for (const std::string& name : filter.templates) add_term(terms, kTemplate, name);
  for (const std::string& name : filter.skills) add_term(terms, kSkill, name);
  return sorted_set(std::move(terms));
}

std::vector<std::string> terms_of(const BattleRow& battle) {
  std::vector<std::string> terms;
  for_each_term(battle, [&](const std::string& term) { terms.push_back(term); });
  return sorted_set(std::move(terms));
}

void index_new_battle(Connection& db, const BattleRow& battle) {
  for (const std::int64_t key : keys_of(battle)) add_to_key(db, key, battle.seq);
}

bool seal_next_block(Database& database) {
  if (!database.glance([](Connection& db) { return next_full_block(db, db.last_seq("battles")); })) return false;
  const std::int64_t settled = database.settled_seq("battles");
  auto summary = database.read([&](Connection& db) {
    const std::optional<std::int64_t> block = next_full_block(db, settled);
    return block ? std::optional{summarize(db, *block)} : std::nullopt;
  });
  if (summary) database.write([&](Connection& db) { seal(db, *summary); });
  return summary.has_value();
}

bool index_finished_battles(Database& database) {
  constexpr std::int64_t kFinishesInSlice = 64;
  static const std::string next =
      fmt::format("SELECT seq, battle_seq FROM {} ORDER BY seq LIMIT $1", kUnindexedFinishes);
  if (!database.glance([](Connection& db) { return db.integer(next, {1}); })) return false;
  return database.write([](Connection& db) {
    lock_search_index(db);
    const auto finishes = db.all(next, {kFinishesInSlice}, [](const Row& row) {
      return std::pair{row.integer(0), row.integer(1)};
    });
    if (finishes.empty()) return false;
    std::map<std::int64_t, std::pair<TermBits, TermBits>> lost_and_gained;
    for (const BattleRow& battle :
         select_battles(db, "WHERE b.seq = ANY($1) AND EXISTS (SELECT 1 FROM battle_blocks WHERE block = b.seq / $2)",
                        {list_of(finishes, [](const auto& finish) { return finish.second; }), kBlockBits})) {
      auto& [lost, gained] = lost_and_gained[battle.seq / kBlockBits];
      mark_open_terms(lost, battle.seq);
      mark_terms(gained, battle);
    }
    for (const auto& [block, marks] : lost_and_gained) {
      set_terms(db, block, marks.first, false);
      set_terms(db, block, marks.second, true);
    }
    db.send("INSERT INTO battle_index (id, last_finish) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET last_finish = $1",
            {finishes.back().first});
    return std::ssize(finishes) == kFinishesInSlice;
  });
}

std::vector<std::int64_t> battles_with_stale_terms(Connection& db) {
  static const std::string sql = fmt::format(
      "SELECT battle_seq FROM {} UNION ALL SELECT battle_seq FROM battle_finishes WHERE seq < 0", kUnindexedFinishes);
  return db.all(sql, {}, [](const Row& row) { return row.integer(0); });
}

void rekey_battle(Connection& db, const BattleRow& before, const BattleRow& after) {
  const std::int64_t seq = before.seq;
  const auto old_keys = keys_of(before);
  const auto new_keys = keys_of(after);
  for (const std::int64_t key : without(old_keys, new_keys)) remove_from_key(db, key, seq / kWordBits, bit_of(seq));
  for (const std::int64_t key : without(new_keys, old_keys)) add_to_key(db, key, seq);
}

void unindex_battles(Connection& db, std::int64_t block, std::span<const BattleRow> battles) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::uint64_t> keys;
  TermBits terms;
  const bool has_terms = is_sealed(db, block);
  for (const BattleRow& battle : battles) {
    for (const std::int64_t key : keys_of(battle)) keys[{key, battle.seq / kWordBits}] |= bit_of(battle.seq);
    if (!has_terms) continue;
    mark_terms(terms, battle);
    mark_open_terms(terms, battle.seq);
  }
  for (const auto& [place, bits] : keys) remove_from_key(db, place.first, place.second, bits);
  if (has_terms) set_terms(db, block, terms, false);
}

}  // namespace riposte::store
