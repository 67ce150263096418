#include "service/battles/battle_index.hpp"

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

std::vector<std::int64_t> keys_of_battle(const BattleRow& battle) {
  std::vector<std::int64_t> keys;
  for (const std::string& id : battle.side_ids) add_key(keys, kParticipant, id);
  const Json tags = Json::parse(battle.tags);
  for (const Json& tag : tags.children()) add_key(keys, kTag, tag.key() + ':' + tag.text());
  return sorted_set(std::move(keys));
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
  db.send(
      "INSERT INTO battle_keys (key, word, bits) VALUES ($1, $2, $3) "
      "ON CONFLICT (key, word) DO UPDATE SET bits = battle_keys.bits | excluded.bits",
      {key, seq / kWordBits, bit_of(seq)});
}

void remove_from_key(Connection& db, std::int64_t key, std::int64_t word, std::uint64_t bits) {
  const SqlValues values{key, word, bits};
  db.send("DELETE FROM battle_keys WHERE key = $1 AND word = $2 AND (bits & ~$3) = 0", values);
  db.send("UPDATE battle_keys SET bits = bits & ~$3 WHERE key = $1 AND word = $2", values);
}

bool is_sealed(Connection& db, std::int64_t block) {
  return db.integer("SELECT 1 FROM battle_blocks WHERE block = $1", {block}).has_value();
}

Lookup term_lookup(const std::string& term, std::int64_t block) {
  return {"SELECT bits FROM battle_terms WHERE term = $1 AND block = $2", {term, block}};
}

void put_term(Connection& db, const std::string& term, std::int64_t block, const BlockBits& bits) {
  if (bits == BlockBits{}) {
    db.send("DELETE FROM battle_terms WHERE term = $1 AND block = $2", {term, block}, {term_lookup(term, block)});
    return;
  }
  std::string bytes;
  for (std::size_t i = 0; i < sizeof bits; ++i) bytes += static_cast<char>(bits[i / 8] >> (i % 8 * 8));
  db.send(
      "INSERT INTO battle_terms (term, block, bits) VALUES ($1, $2, $3) "
      "ON CONFLICT (term, block) DO UPDATE SET bits = excluded.bits",
      {term, block, Blob{bytes}}, {term_lookup(term, block)});
}

/// Some bits of a block for each term.
using TermBits = std::unordered_map<std::string, BlockBits>;

void mark_terms(TermBits& marks, const std::vector<std::string>& terms, std::int64_t seq) {
  for (const std::string& term : terms) word_of(marks[term], seq) |= bit_of(seq);
}

void mark_terms(TermBits& marks, const BattleRow& battle) {
  for_each_term(battle, [&](const std::string& term) { word_of(marks[term], battle.seq) |= bit_of(battle.seq); });
}

void set_terms(Connection& db, std::int64_t block, const TermBits& marks, bool holds) {
  for (const auto& [term, marked] : marks) db.foresee(term_lookup(term, block));
  for (const auto& [term, marked] : marks) {
    const auto read = [](const Row& row) { return block_bits(row.blob(0)); };
    BlockBits bits = db.one(term_lookup(term, block), read).value_or(BlockBits{});
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = holds ? bits[i] | marked[i] : bits[i] & ~marked[i];
    put_term(db, term, block, bits);
  }
}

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

/// Blocks are sealed in order, so it is that of the first battle after the last sealed one.
std::optional<std::int64_t> next_full_block(Connection& db) {
  return db.integer(
      "SELECT seq / $1 FROM (SELECT min(seq) AS seq FROM battles "
      "WHERE seq >= (SELECT coalesce(max(block) + 1, 0) * $1 FROM battle_blocks)) AS unsealed "
      "WHERE (seq / $1 + 1) * $1 - 1 <= (SELECT max(seq) FROM battles)",
      {kBlockBits});
}

void seal(Connection& db, BlockSummary summary) {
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
  for (const std::int64_t key : keys_of_battle(battle)) add_to_key(db, key, battle.seq);
}

bool seal_next_block(Database& database) {
  const std::optional<std::int64_t> block = database.glance(next_full_block);
  if (!block) return false;
  BlockSummary summary = database.read([&](Connection& db) { return summarize(db, *block); });
  database.write([&](Connection& db) { seal(db, std::move(summary)); });
  return true;
}

void reindex_battle(Connection& db, const BattleRow& before, const BattleRow& after) {
  const std::int64_t seq = before.seq;
  const auto old_keys = keys_of_battle(before);
  const auto new_keys = keys_of_battle(after);
  for (const std::int64_t key : without(old_keys, new_keys)) remove_from_key(db, key, seq / kWordBits, bit_of(seq));
  for (const std::int64_t key : without(new_keys, old_keys)) add_to_key(db, key, seq);

  if (!is_sealed(db, seq / kBlockBits)) return;
  const auto old_terms = terms_of(before);
  const auto new_terms = terms_of(after);
  TermBits lost;
  TermBits gained;
  mark_terms(lost, without(old_terms, new_terms), seq);
  mark_terms(gained, without(new_terms, old_terms), seq);
  set_terms(db, seq / kBlockBits, lost, false);
  set_terms(db, seq / kBlockBits, gained, true);
}

void unindex_battles(Connection& db, std::int64_t block, std::span<const BattleRow> battles) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::uint64_t> keys;
  TermBits terms;
  const bool has_terms = is_sealed(db, block);
  for (const BattleRow& battle : battles) {
    for (const std::int64_t key : keys_of_battle(battle)) keys[{key, battle.seq / kWordBits}] |= bit_of(battle.seq);
    if (has_terms) mark_terms(terms, battle);
  }
  for (const auto& [place, bits] : keys) remove_from_key(db, place.first, place.second, bits);
  set_terms(db, block, terms, false);
}

}  // namespace riposte::store
