#pragma once

#include <array>
#include <functional>
#include <map>

#include "service/app/app.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/player_store.hpp"
#include "service/battles/battle_store.hpp"
#include "service/http/feed_paging.hpp"
#include "service/records/result_store.hpp"

namespace riposte {

// One order for all that has ended: every battle, every attack, and every change of a rating.

/// In the order of ResultKind.
inline constexpr auto kResultTypes = std::to_array<std::string_view>({"battle", "attack", "rating"});

/// What some results are about, read together. One whose subject has been pruned has nothing here.
class ResultSubjects {
 public:
  ResultSubjects(Connection& db, const std::vector<ResultRow>& rows);

  const BattleRow* battle(const ResultRow& row) const;
  bool has(const ResultRow& row) const;
  /// Writes the attack, or the change of rating.
  void write_arena_subject(JsonWriter& out, const ResultRow& row) const;
  /// Writes an item of the feed.
  void write_item(Connection& db, JsonWriter& out, const ResultRow& row) const;

 private:
  std::map<std::int64_t, BattleRow> battles_;
  std::map<std::int64_t, HistoryEntry> entries_;
  std::map<std::int64_t, Attack> attacks_;
  PlayersById players_;
  std::map<std::int64_t, std::string> arenas_;
};

/// `types` are those to show; empty for all.
Polled list_results(App& app, const std::vector<std::string>& types, const Page& page);

/// Shows `visit` the results of one kind past `cursor`, a few at a time and outside any read. Gives the cursor that
/// follows them, which the route takes too.
std::string visit_results(Database& database, ResultKind kind, std::string cursor,
                          const std::function<void(const ResultSubjects&, const ResultRow&)>& visit);

}  // namespace riposte
