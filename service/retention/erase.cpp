#include "service/retention/erase.hpp"

#include <map>

#include "resolver/log/stored/result_blob.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/players.hpp"
#include "service/arena/settling.hpp"
#include "service/base/encoding.hpp"
#include "service/base/names.hpp"
#include "service/battles/battles.hpp"
#include "service/impacts/impact_store.hpp"
#include "service/retention/erasure_store.hpp"
#include "service/retention/mentions.hpp"

namespace riposte {
namespace {

/// The same for everybody, so that it does not tie one player's battles together.
constexpr std::string_view kErased = "[erased]";
constexpr std::int64_t kBattlesPerScan = 10'000;
constexpr std::size_t kBattlesPerCommit = 50;

void drop_labels(Json& owner, const auto& is_personal) {
  for (const std::string_view key : {"name", "description", "meta"}) {
    if (const Json* label = owner.find(key); label != nullptr && is_personal(*label)) owner.erase(key);
  }
}

class Eraser {
 public:
  Eraser(App& app, const ErasureOrder& order) : app_(app), order_(order), id_(order.player) {
    const std::string quoted = Json::string(id_).dump();
    id_in_json_ = quoted.substr(1, quoted.size() - 2);
  }

  std::string run() {
    // Arenas go first: after that no attack can store another battle of theirs.
    const std::int64_t players = erase_from_arenas();
    erase_from_battles();
    const std::int64_t impacts = erase_from_impacts();

    JsonWriter out;
    out.begin_object().member("dry_run", order_.dry_run).member("arena_players", players).member("battles", battles_);
    out.key("tags").begin_object();
    for (const auto& [key, count] : tags_) out.member(key, count);
    out.end_object().member("impacts", impacts).member("battles_with_id_in_unit_ids", with_unit_ids_);
    return out.member("damaged_battles", damaged_).end_object().take();
  }

 private:
  struct Changes {
    bool any = false;
    std::vector<std::string> tag_keys;
    std::optional<std::string> blob;
    bool in_unit_ids = false;
    bool damaged = false;
  };

  template <typename Work>
  auto transact(const Work& work) {
    return order_.dry_run ? app_.db.read(work) : app_.db.write(work);
  }

  std::int64_t erase_from_arenas() {
    const auto ids = app_.db.read([&](Connection& db) { return store::players_named(db, id_); });
    if (order_.dry_run) return std::ssize(ids);
    for (const std::int64_t player_id : ids) {
      for (const std::string& attack : app_.db.write([&](Connection& db) { return erase_entrant(db, player_id); })) {
        app_.topics.publish(attack_topic(attack));
      }
    }
    return std::ssize(ids);
  }

  /// Gives the ids of the attacks that it called off.
  std::vector<std::string> erase_entrant(Connection& db, std::int64_t player_id) const {
    Player player = store::player_by_id(db, player_id);
    player.removed = true;
    update_player(db, Arena{store::arena_by_id(db, player.arena_id)}, player);
    std::vector<std::string> called_off;
    for (const std::int64_t seq : store::queued_attacks_with(db, player_id)) {
      const Attack attack = store::attack_by_seq(db, seq);
      const std::string role = attack.attacker.player_id == player_id ? "the attacker" : "the defender";
      call_off_attack(db, seq, role + " was removed", app_.now());
      called_off.push_back(attack.id);
    }
    store::anonymise_player(db, player_id, kErased);
    return called_off;
  }

  /// The index finds a tag only by its key, so every battle's row is read.
  void erase_from_battles() {
    std::int64_t last = 0;
    while (const auto first = app_.db.read([&](Connection& db) { return store::next_battle_seq(db, last); })) {
      last = *first + kBattlesPerScan - 1;
      auto rows = app_.db.read(
          [&](Connection& db) { return store::battles_that_may_name(db, id_, id_in_json_, *first, last); });
      std::erase_if(rows, [&](BattleRow row) { return !scrub_row(row).any; });
      for (std::size_t at = 0; at < rows.size(); at += kBattlesPerCommit) {
        const auto batch = std::span{rows}.subspan(at, std::min(kBattlesPerCommit, rows.size() - at));
        for (const Changes& changes : transact([&](Connection& db) { return erase_from(db, batch); })) count(changes);
      }
    }
  }

  std::vector<Changes> erase_from(Connection& db, std::span<const BattleRow> seen) const {
    std::vector<Changes> all;
    for (const BattleRow& earlier : seen) {
      // It may have finished, or been pruned, since it was seen.
      std::optional<BattleRow> row = store::find_battle(db, earlier.id);
      if (!row) continue;
      Changes& changes = all.emplace_back(scrub_row(*row));
      scrub_blob(earlier, store::battle_blob(db, row->seq), changes);
      if (!order_.dry_run) store::update_battle(db, *row, changes.blob);
    }
    return all;
  }

  bool is_kept(std::string_view tag_key) const { return std::ranges::count(order_.kept_tags, tag_key) > 0; }

  Changes scrub_row(BattleRow& row) const {
    Changes changes;
    for (std::string& side : row.side_ids) {
      if (side != id_) continue;
      side = kErased;
      changes.any = true;
    }
    const Json before = Json::parse(row.tags);
    Json tags = before;
    for (const Json& tag : before.children()) {
      if (is_kept(tag.key())) continue;
      if (mentions(tag.key(), id_)) {
        tags.erase(tag.key());
        changes.tag_keys.emplace_back(kErased);
      } else if (tag.text() != kErased && mentions(tag.text(), id_)) {
        tags.set(tag.key(), Json::string(kErased));
        changes.tag_keys.push_back(tag.key());
      }
    }
    row.tags = tags.dump();
    changes.any = changes.any || !changes.tag_keys.empty();
    return changes;
  }

  /// The engine reads no label, so the battle replays to the same digest. Units' ids are in the digest, and stay.
  void scrub_blob(const BattleRow& row, std::string_view blob, Changes& changes) const {
    BattleContent content;
    try {
      content = unpack_battle(blob);
    } catch (const DamagedBlob&) {
      changes.damaged = true;
      return;
    }
    Json input = Json::parse(content.input);
    const auto names_them = [&](const Json& label) { return mentions_within(label, id_); };
    for (const Side which : {Side::kParty, Side::kEnemy}) {
      Json& side = *input.find_pointer(std::string{"/"}.append(name_of(which)));
      drop_labels(side, [&](const Json& label) { return row.side_ids[index_of(which)] == id_ || names_them(label); });
      if (const Json* tags = side.find("tags"); tags != nullptr && names_them(*tags)) side.erase("tags");
      for (std::size_t i = 0; Json* unit = side.find_pointer("/units/" + std::to_string(i)); ++i) {
        drop_labels(*unit, names_them);
        changes.in_unit_ids = changes.in_unit_ids || unit->at("id").text().find(id_) != std::string::npos;
      }
    }
    if (std::string scrubbed = input.dump(); scrubbed != content.input) {
      content.input = std::move(scrubbed);
      changes.blob = pack_battle(content);
    }
  }

  void count(const Changes& changes) {
    ++battles_;
    for (const std::string& key : changes.tag_keys) ++tags_[key];
    if (changes.in_unit_ids) ++with_unit_ids_;
    if (changes.damaged) ++damaged_;
  }

  std::int64_t erase_from_impacts() {
    std::int64_t count = 0;
    for (const std::string& id :
         app_.db.read([&](Connection& db) { return store::impacts_that_may_name(db, id_in_json_); })) {
      if (transact([&](Connection& db) { return erase_from_impact(db, id); })) ++count;
    }
    return count;
  }

  bool erase_from_impact(Connection& db, std::string_view id) const {
    std::optional<ImpactRow> impact = store::find_impact(db, id);
    if (!impact) return false;
    Json filter = Json::parse(impact->filter);
    scrub_filter(filter, "/participant",
                 [&](const std::string& given) { return given == id_ ? std::string{kErased} : given; });
    scrub_filter(filter, "/tag", [&](const std::string& given) {
      const std::string key = given.substr(0, given.find(':'));
      if (is_kept(key) || !mentions(given, id_)) return given;
      return std::string{mentions(key, id_) ? kErased : key}.append(":").append(kErased);
    });
    const std::string scrubbed = filter.dump();
    if (scrubbed == impact->filter) return false;
    if (order_.dry_run) return true;
    store::replace_impact_filter(db, id, scrubbed);
    // Its filter now means other battles.
    if (impact->is_under_way()) impact->status = "cancelled";
    store::update_impact(db, *impact);
    return true;
  }

  /// A filter's value is one text or a list of them.
  static void scrub_filter(Json& filter, const std::string& pointer, const auto& scrub) {
    Json* value = filter.find_pointer(pointer);
    if (value == nullptr) return;
    if (value->is_string()) return value->assign(Json::string(scrub(value->text())));
    for (std::size_t i = 0; i < value->children().size(); ++i)
      scrub_filter(filter, pointer + "/" + std::to_string(i), scrub);
  }

  App& app_;
  const ErasureOrder& order_;
  const std::string& id_;
  std::string id_in_json_;
  std::int64_t battles_ = 0;
  std::map<std::string, std::int64_t> tags_;
  std::int64_t with_unit_ids_ = 0;
  std::int64_t damaged_ = 0;
};

}  // namespace

std::string erase_player(App& app, const ErasureOrder& order) {
  if (order.player.empty() || !is_plain_text(order.player)) {
    throw InvalidInput("", "a player's id must be UTF-8 text, and not empty");
  }
  check_name_length("a player's id", order.player);
  if (order.player == kErased) throw InvalidInput("", "[erased] stands for the players who are already erased");
  return Eraser{app, order}.run();
}

}  // namespace riposte
