#pragma once

#include "service/arena/standing_store.hpp"
#include "service/db/database.hpp"

namespace riposte {

// A board's listed players are counted in buckets of about a thousand, so a rank costs the same however the ratings
// bunch or tie. A write only notes its changes to those counts, and `fold_rank_changes` adds them up later. Every query
// here reads both in one statement, and so is exact at any moment.

struct GroupSize {
  std::string group;
  std::int64_t players = 0;
};

namespace store {

void note_rank_change(Connection& db, const Board& board, BoardPlace place, int players);

/// Tells whether more are waiting.
bool fold_rank_changes(Database& database);

void delete_ranks(Connection& db, std::int64_t board_id);

/// One more than the number of listed players above `place`.
std::int64_t rank_of(Connection& db, const Board& board, BoardPlace place);

/// In all groups.
std::int64_t count_listed(Connection& db, std::int64_t board_id);

/// Those past `after` that have a listed player, in order of name.
std::vector<GroupSize> list_groups(Connection& db, std::int64_t board_id, std::string_view after, std::int64_t limit);

}  // namespace store

}  // namespace riposte
