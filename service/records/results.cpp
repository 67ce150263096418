#include "service/records/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "service/arena/arena_store.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/player_views.hpp"
#include "service/played/feed.hpp"

namespace riposte {
namespace {

std::vector<std::int64_t> subjects_of(const std::vector<ResultRow>& rows, ResultKind kind) {
  std::vector<std::int64_t> subjects;
  for (const ResultRow& row : rows) {
    if (row.kind == kind) subjects.push_back(row.subject);
  }
  return subjects;
}

std::string_view type_of(const ResultRow& row) { return kResultTypes.at(static_cast<std::size_t>(row.kind)); }

}  // namespace

ResultSubjects::ResultSubjects(Connection& db, const std::vector<ResultRow>& rows) {
  const auto battles = subjects_of(rows, ResultKind::kBattle);
  for (BattleRow& row : store::select_battles(db, "WHERE b.seq = ANY($1)", {battles}))
    battles_[row.seq] = std::move(row);
  const auto entries = store::history_entries(db, subjects_of(rows, ResultKind::kRating));
  auto attacks = subjects_of(rows, ResultKind::kAttack);
  for (const HistoryEntry& entry : entries) {
    entries_[entry.seq] = entry;
    attacks.push_back(entry.attack_seq);
  }
  attacks_ = store::attacks_by_seq(db, attacks);
  players_ = store::players_by_id(db, list_of(entries, &HistoryEntry::player_id));
  for (const auto& [id, player] : players_) {
    if (!arenas_.contains(player.arena_id)) arenas_[player.arena_id] = store::arena_by_id(db, player.arena_id).name;
  }
}

const BattleRow* ResultSubjects::battle(const ResultRow& row) const {
  return row.kind == ResultKind::kBattle && has(row) ? &battles_.at(row.subject) : nullptr;
}

bool ResultSubjects::has(const ResultRow& row) const {
  if (row.kind == ResultKind::kBattle) return battles_.contains(row.subject);
  return row.kind == ResultKind::kAttack ? attacks_.contains(row.subject) : entries_.contains(row.subject);
}

void ResultSubjects::write_arena_subject(JsonWriter& out, const ResultRow& row) const {
  if (row.kind == ResultKind::kAttack) return write_attack(out, attacks_.at(row.subject));
  const HistoryEntry& entry = entries_.at(row.subject);
  const Player& player = players_.at(entry.player_id);
  // The nonce keeps the id from being given again after a restore.
  out.begin_object().member("id", fmt::format("{}-{:x}", row.entry.number, row.entry.nonce));
  write_rating_change(out.member("arena", arenas_.at(player.arena_id)).member("player", player.name), entry);
  if (!entry.group.empty()) out.member("group", entry.group);
  if (const auto attack = attacks_.find(entry.attack_seq); attack != attacks_.end())
    out.member("attack", attack->second.id);
  out.end_object();
}

void ResultSubjects::write_item(Connection& db, JsonWriter& out, const ResultRow& row) const {
  out.begin_object().member("type", type_of(row)).key("data");
  row.kind == ResultKind::kBattle ? write_finished_battle(db, out, *battle(row), row.at)
                                  : write_arena_subject(out, row);
  out.end_object();
}

Polled list_results(App& app, const std::vector<std::string>& types, const Page& page) {
  app.feeds.catch_up();
  return app.db.read([&](Connection& db) {
    const FeedPage feed{db, kResultsFeed, page};
    const auto rows = store::results_after(db, feed.after(), page.fetch());
    const auto is_wanted = [&](const ResultRow& row) {
      return types.empty() || std::ranges::count(types, type_of(row)) > 0;
    };
    std::vector<ResultRow> wanted;
    std::ranges::copy_if(rows, std::back_inserter(wanted), is_wanted);
    const ResultSubjects subjects{db, wanted};
    // The cursor passes over other types too, or pruning them would look like a loss.
    return feed.document(rows, [&](JsonWriter& out, const ResultRow& row) {
      if (is_wanted(row) && subjects.has(row)) subjects.write_item(db, out, row);
    });
  });
}

std::string visit_results(Database& database, ResultKind kind, std::string cursor,
                          const std::function<void(const ResultSubjects&, const ResultRow&)>& visit) {
  constexpr std::int64_t kBatch = 500;
  for (bool has_more = true; has_more;) {
    const Page page{"GET /v1/results", kBatch, cursor};
    std::vector<ResultRow> rows;
    const ResultSubjects subjects = database.read([&](Connection& db) {
      const FeedPage feed{db, kResultsFeed, page};
      rows = store::results_after(db, feed.after(), kBatch);
      has_more = std::ssize(rows) == kBatch;
      if (!rows.empty()) cursor = feed.cursor_after(rows.back().entry);
      std::erase_if(rows, [&](const ResultRow& row) { return row.kind != kind; });
      return ResultSubjects{db, rows};
    });
    for (const ResultRow& row : rows) {
      if (subjects.has(row)) visit(subjects, row);
    }
  }
  return cursor;
}

}  // namespace riposte
