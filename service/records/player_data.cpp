#include "service/records/player_data.hpp"

#include <deque>
#include <memory>

#include "resolver/log/stored/result_blob.hpp"
#include "service/arena/arenas.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/player_views.hpp"
#include "service/arena/rank_store.hpp"
#include "service/audit/audit.hpp"
#include "service/battles/battles.hpp"
#include "service/retention/erase.hpp"
#include "service/retention/erasure_store.hpp"
#include "service/retention/mentions.hpp"
#include "service/retention/scrubber.hpp"
#include "service/search/search.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kRowsPerPart = 200;

/// Writes the document a part at a time, each from a read of its own.
class PlayerData {
 public:
  PlayerData(App& app, const std::string& player) : app_(app), order_{.player = player} {}

  std::optional<std::string> next() {
    if (section_ == kSections.size()) return std::nullopt;
    const auto& [name, add_items] = kSections.at(section_);
    std::string part;
    if (!std::exchange(is_begun_, true)) {
      if (section_ == 0) part = R"({"player":)" + Json::string(order_.player).dump();
      part.append(",\"").append(name).append("\":[");
    }
    items_.clear();
    const bool has_more = app_.db.read([&](Connection& db) { return (this->*add_items)(db); });
    for (const std::string& item : items_) part.append(std::exchange(has_items_, true) ? "," : "").append(item);
    if (has_more) return part;
    ++section_;
    is_begun_ = has_items_ = false;
    reached_ = 0;
    return part + (section_ == kSections.size() ? "]}" : "]");
  }

 private:
  void add(const std::function<void(JsonWriter&)>& write) {
    JsonWriter out;
    write(out);
    items_.push_back(out.take());
  }

  // Each of these adds some items, and tells whether it has more.

  bool add_arenas(Connection& db) {
    player_ids_ = store::players_named(db, order_.player);
    for (const auto& entry : store::players_by_id(db, player_ids_))
      add([&](JsonWriter& out) { write_entrant(db, out, entry.second); });
    return false;
  }

  void write_entrant(Connection& db, JsonWriter& out, const Player& player) {
    const Arena arena{store::arena_by_id(db, player.arena_id)};
    out.begin_object()
        .member("arena", arena.name)
        .member("removed", player.removed)
        .member("banned", player.banned)
        .member("bot", player.bot);
    if (arena.rules.tickets) write_tickets(out.key("tickets"), arena.rules, player, app_.now());
    out.key("defenses").begin_array();
    for (const auto& [version, side] : store::defenses_of(db, player.id))
      out.begin_object().member("version", version).key("defense").raw(side).end_object();
    out.end_array().key("standings").begin_array();
    std::int64_t last_entry = 0;
    const auto write_board = [&](std::int64_t board_id, std::string_view key, const auto& value) {
      const auto standing = store::find_standing(db, board_id, player.id);
      if (!standing) return;
      last_entry = std::max(last_entry, standing->last_entry);
      const auto rank =
          standing->shelf.listed ? std::optional{store::rank_of(db, standing->board, standing->place)} : std::nullopt;
      write_standing(out.begin_object().member(key, value), arena, player, *standing, rank);
      out.end_object();
    };
    for (const Season& season : store::list_seasons(db, arena.id, kPresentMoment, kPresentMoment))
      write_board(season.id, "season", season.number);
    for (const Snapshot& snapshot : store::list_snapshots(db, arena.id, kPresentMoment, kPresentMoment)) {
      if (snapshot.status == "ready") write_board(snapshot.board_id(), "snapshot", snapshot.id);
    }
    out.end_array().end_object();
    histories_.push_back({arena.name, player.id, last_entry});
  }

  bool add_history(Connection& db) {
    if (histories_.empty()) return false;
    History& history = histories_.front();
    const auto entries = store::history_from(db, history.player_id, history.next_entry, "", kRowsPerPart);
    for (const HistoryEntry& entry : entries) {
      add([&](JsonWriter& out) {
        write_rating_change(out.begin_object().member("arena", history.arena), entry).end_object();
      });
      history.next_entry = entry.previous;
    }
    if (std::ssize(entries) < kRowsPerPart) histories_.pop_front();
    return true;
  }

  bool add_attacks(Connection& db) {
    for (const Attack& attack :
         store::attacks_that_may_name(db, player_ids_, as_in_json(order_.player), reached_ + 1)) {
      const BattleRow labels{.side_ids = {attack.attacker.name, attack.defender.name},
                             .arena = attack.arena,
                             .tags = attack.tags.empty() ? "{}" : attack.tags};
      if (scrubber_.names_them(labels)) add([&](JsonWriter& out) { write_attack(out, attack); });
    }
    return (reached_ += kRowsPerScan) < db.last_seq("arena_attacks");
  }

  bool add_battles(Connection& db) {
    const auto first = store::next_battle_seq(db, reached_);
    if (!first) return false;
    reached_ = *first + kRowsPerScan - 1;
    for (const BattleRow& row :
         store::battles_that_may_name(db, order_.player, as_in_json(order_.player), *first, reached_)) {
      if (scrubber_.names_them(row)) add([&](JsonWriter& out) { write_battle(db, out, row); });
      if (std::ssize(items_) < kRowsPerPart) continue;
      reached_ = row.seq;
      break;
    }
    return true;
  }

  void write_battle(Connection& db, JsonWriter& out, const BattleRow& row) const {
    write_listed_battle(out.begin_object().key("battle"), row);
    try {
      const Json input = Json::parse(open_blob(db, row).content.input);
      for (const Side side : {Side::kParty, Side::kEnemy}) {
        if (row.side_ids.at(index_of(side)) == order_.player) out.member(name_of(side), input.at(name_of(side)));
      }
    } catch (const DamagedBlob&) {
      out.member("damaged", true);
    }
    out.end_object();
  }

  bool add_audit(Connection& db) {
    const auto entries =
        store::audit_entries(db, {.player = order_.player}, reached_ == 0 ? kPresentMoment : reached_, kRowsPerPart);
    for (const AuditEntry& entry : entries) {
      add([&](JsonWriter& out) { write_audit_entry(out, entry); });
      reached_ = entry.seq;
    }
    return std::ssize(entries) == kRowsPerPart;
  }

  using Section = std::pair<std::string_view, bool (PlayerData::*)(Connection&)>;
  static constexpr std::array<Section, 5> kSections{{{"arenas", &PlayerData::add_arenas},
                                                     {"history", &PlayerData::add_history},
                                                     {"attacks", &PlayerData::add_attacks},
                                                     {"battles", &PlayerData::add_battles},
                                                     {"audit", &PlayerData::add_audit}}};

  struct History {
    std::string arena;
    std::int64_t player_id = 0;
    std::int64_t next_entry = 0;
  };

  App& app_;
  ErasureOrder order_;
  Scrubber scrubber_{app_, order_};
  std::vector<std::int64_t> player_ids_;
  std::deque<History> histories_;
  std::size_t section_ = 0;
  bool is_begun_ = false;
  bool has_items_ = false;
  /// The last `seq` that the section has looked at.
  std::int64_t reached_ = 0;
  std::vector<std::string> items_;
};

}  // namespace

TextStream player_data(App& app, const std::string& player) {
  check_player_id(player);
  return {[data = std::make_shared<PlayerData>(app, player)] { return data->next(); }};
}

}  // namespace riposte
