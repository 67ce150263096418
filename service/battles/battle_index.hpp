#pragma once

#include <span>

#include "service/battles/battle_filter.hpp"
#include "service/battles/battle_store.hpp"
#include "service/db/database.hpp"

// The search index is bitmaps over `seq`, so that any filters combine by AND, 64 battles at a time.
//
// A key (a participant or a tag) may be as rare as one battle. `battle_keys` has a word of bits for each run of 64
// battles that has it, written with the battle. It holds a hash, and so none of a player's text.
//
// A term (a template, a skill, an outcome...) is shared by many battles, and a battle has dozens. Writing them with
// each battle would dirty a page for each in every commit. They go into `battle_terms` once for each full block of
// battles, which `battle_blocks` then lists as sealed, with its span of time. A search reads other blocks row by row.
//
// A battle that finishes later gains terms, but its write leaves the shared bitmaps alone. They follow
// `battle_finishes` in the background, and until then a search reads that battle's row too.
namespace riposte::store {

inline constexpr std::int64_t kWordBits = 64;
inline constexpr std::int64_t kBlockWords = 8;
inline constexpr std::int64_t kBlockBits = kWordBits * kBlockWords;

using BlockBits = std::array<std::uint64_t, kBlockWords>;

/// Reads the `bits` of `battle_terms`.
BlockBits block_bits(std::string_view bytes);

std::vector<std::int64_t> keys_of(const BattleFilter& filter);
std::vector<std::string> terms_of(const BattleFilter& filter);

/// Sorted, each once.
std::vector<std::int64_t> keys_of(const BattleRow& battle);
/// Sorted, each once.
std::vector<std::string> terms_of(const BattleRow& battle);

/// Call it in the write that inserts the battle.
void index_new_battle(Connection& db, const BattleRow& battle);

/// Seals the oldest block that is full, and tells whether there was one. It reads the block before it writes, so that
/// other writes do not wait for that.
bool seal_next_block(Database& database);

/// Brings the terms of some battles that have finished up to date, and tells whether more are waiting.
bool index_finished_battles(Database& database);

/// The `seq` of those that it has yet to come to.
std::vector<std::int64_t> battles_with_stale_terms(Connection& db);

/// Call it in the write that changes a battle's row.
void rekey_battle(Connection& db, const BattleRow& before, const BattleRow& after);

/// Every write that changes terms or blocks holds it.
inline void lock_search_index(Connection& db) { db.lock("search index"); }

/// Call it in the write that deletes these battles of one block.
void unindex_battles(Connection& db, std::int64_t block, std::span<const BattleRow> battles);

}  // namespace riposte::store
