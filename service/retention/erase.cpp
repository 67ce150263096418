#include "service/retention/erase.hpp"

#include <map>

#include "resolver/core/sha256.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/players.hpp"
#include "service/arena/settling.hpp"
#include "service/audit/audit.hpp"
#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"
#include "service/base/names.hpp"
#include "service/battles/battles.hpp"
#include "service/impacts/impact_store.hpp"
#include "service/retention/mentions.hpp"
#include "service/retention/scrubber.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kCalledOffPerCommit = 64;
constexpr std::size_t kBattlesPerCommit = 10;

/// A `meta` may have any number of keys.
constexpr std::size_t kMostPlacesListed = 1'000;

using Counts = std::map<std::string, std::int64_t>;

void count_each(Counts& counts, const auto& keys) {
  for (const std::string& key : keys) {
    if (counts.size() < kMostPlacesListed || counts.contains(key)) ++counts[key];
  }
}

void write_counts(JsonWriter& out, std::string_view name, const Counts& counts) {
  out.key(name).begin_object();
  for (const auto& [key, count] : counts) out.member(key, count);
  out.end_object();
}

Json list_of(const std::vector<std::string>& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(Json::string(text));
  return list;
}

class Eraser {
 public:
  Eraser(App& app, const ErasureOrder& order) : app_(app), order_(order), id_(order.player), scrubber_(app, order) {}

  std::string run() {
    // Arenas go first: after that no attack can store another battle of theirs.
    const std::int64_t players = erase_from_arenas();
    erase_from_attacks();
    erase_from_battles();
    const std::int64_t audit_entries = erase_from_audit();
    const std::int64_t impacts = erase_from_impacts();

    JsonWriter out;
    out.begin_object().member("dry_run", order_.dry_run).member("arena_players", players).member("battles", battles_);
    write_counts(out, "tags", tags_);
    out.member("impacts", impacts).member("attacks", attacks_).member("audit_entries", audit_entries);
    write_counts(out, "other_places", other_places_);
    write_counts(out, "kept", kept_);
    out.member("battles_with_id_in_unit_ids", with_unit_ids_);
    return out.member("damaged_battles", damaged_).end_object().take();
  }

 private:
  template <typename Work>
  auto transact(const Work& work) {
    return order_.dry_run ? app_.db.read(work) : app_.db.write(work);
  }

  std::int64_t erase_from_arenas() {
    const auto ids = app_.db.read([&](Connection& db) { return store::players_named(db, id_); });
    if (order_.dry_run) return std::ssize(ids);
    for (const std::int64_t player_id : ids) {
      app_.db.write([&](Connection& db) { erase_entrant(db, player_id); });
      while (call_off_some_attacks(player_id)) continue;
      app_.db.write([&](Connection& db) { store::anonymise_player(db, player_id); });
    }
    return std::ssize(ids);
  }

  void erase_entrant(Connection& db, std::int64_t player_id) const {
    const std::int64_t arena_id = store::player_by_id(db, player_id).arena_id;
    Arena arena = hold_arena(db, arena_id, LockMode::kShared);
    if (arena.rules.rating.is_ladder()) arena = hold_arena(db, arena_id, LockMode::kAlone);
    remove_player(db, arena, store::hold_players(db, {player_id}).at(player_id), app_.now());
  }

  /// Tells whether there were any.
  bool call_off_some_attacks(std::int64_t player_id) {
    const auto queued =
        app_.db.read([&](Connection& db) { return store::queued_attacks_with(db, player_id, kCalledOffPerCommit); });
    if (queued.empty()) return false;
    app_.db.write([&](Connection& db) { call_off_attacks(db, list_of(queued, &Attack::seq), app_.now()); });
    for (const Attack& attack : queued) app_.topics.publish(attack_topic(attack.id));
    return true;
  }

  void erase_from_attacks() {
    const std::int64_t last = app_.db.read([](Connection& db) { return db.last_seq("arena_attacks"); });
    for (std::int64_t first = 1; first <= last; first += kRowsPerScan) {
      for (const Attack& seen :
           app_.db.read([&](Connection& db) { return store::attacks_that_may_name(db, {}, id_in_json_, first); })) {
        const Findings findings = transact([&](Connection& db) { return erase_from_attack(db, seen.seq); });
        count_each(other_places_, findings.other_places);
        if (findings.changed) ++attacks_;
      }
    }
  }

  Findings erase_from_attack(Connection& db, std::int64_t seq) const {
    Findings findings;
    // Two erasures may rewrite the same tags.
    db.lock("attack tags");
    for (auto& [found, attack] : store::attacks_by_seq(db, {seq})) {
      scrubber_.scrub_tags(attack.tags, findings);
      if (findings.changed && !order_.dry_run) store::replace_attack_tags(db, seq, attack.tags);
    }
    return findings;
  }

  /// An entry about the player loses its note too.
  std::int64_t erase_from_audit() {
    std::int64_t count = 0;
    for (const AuditEntry& entry : app_.db.read([&](Connection& db) { return store::audit_that_may_name(db, id_); })) {
      Findings findings;
      const bool is_about_them = entry.change.player == id_;
      const bool goes =
          is_about_them || (mentions(entry.author.note, id_) && scrubber_.is_theirs("/audit/note", findings));
      count_each(other_places_, findings.other_places);
      if (!goes) continue;
      ++count;
      if (!order_.dry_run) app_.db.write([&](Connection& db) { store::erase_from_audit(db, entry.seq, id_); });
    }
    return count;
  }

  /// The index finds a tag only by its key, so every battle's row is read.
  void erase_from_battles() {
    std::int64_t last = 0;
    while (const auto first = app_.db.read([&](Connection& db) { return store::next_battle_seq(db, last); })) {
      last = *first + kRowsPerScan - 1;
      auto rows = app_.db.read(
          [&](Connection& db) { return store::battles_that_may_name(db, id_, id_in_json_, *first, last); });
      std::erase_if(rows, [&](const BattleRow& row) { return !scrubber_.may_concern(row); });
      for (std::size_t at = 0; at < rows.size(); at += kBattlesPerCommit) {
        const auto batch = std::span{rows}.subspan(at, std::min(kBattlesPerCommit, rows.size() - at));
        // Most of them may need no change, such as the battles against a stage of that number.
        std::vector<Findings> all =
            app_.db.read([&](Connection& db) { return scrubber_.scrub_battles(db, batch, false); });
        if (!order_.dry_run && std::ranges::any_of(all, &Findings::changed)) {
          all = app_.db.write([&](Connection& db) { return scrubber_.scrub_battles(db, batch, true); });
        }
        for (const Findings& findings : all) count(findings);
      }
    }
  }

  void count(const Findings& findings) {
    count_each(other_places_, findings.other_places);
    count_each(kept_, findings.kept);
    count_each(tags_, findings.tags);
    if (findings.changed) ++battles_;
    if (std::ranges::any_of(findings.kept, [](const std::string& place) { return place.ends_with("/id"); }))
      ++with_unit_ids_;
    if (findings.is_damaged) ++damaged_;
  }

  std::int64_t erase_from_impacts() {
    std::int64_t count = 0;
    for (const std::string& id :
         app_.db.read([&](Connection& db) { return store::impacts_that_may_name(db, id_in_json_); })) {
      const Findings findings = transact([&](Connection& db) { return erase_from_impact(db, id); });
      count_each(other_places_, findings.other_places);
      if (findings.changed) ++count;
    }
    return count;
  }

  Findings erase_from_impact(Connection& db, std::string_view id) const {
    store::lock_impacts(db);
    std::optional<ImpactRow> impact = store::find_impact(db, id);
    if (!impact) return {};
    Json filter = Json::parse(impact->filter);
    Findings findings = scrubber_.scrub_filter(filter);
    if (!findings.changed || order_.dry_run) return findings;
    store::replace_impact_filter(db, id, filter.dump());
    // Its filter now means other battles.
    if (impact->is_under_way()) impact->status = "cancelled";
    store::update_impact(db, *impact);
    return findings;
  }

  App& app_;
  const ErasureOrder& order_;
  const std::string& id_;
  Scrubber scrubber_;
  std::string id_in_json_ = as_in_json(id_);
  std::int64_t attacks_ = 0;
  std::int64_t battles_ = 0;
  Counts tags_;
  Counts other_places_;
  Counts kept_;
  std::int64_t with_unit_ids_ = 0;
  std::int64_t damaged_ = 0;
};

JobResult scrub_erased_sides(App& app, const Job& job) {
  auto rows = app.db.read(
      [&](Connection& db) { return store::battles_with_erased_side(db, std::stoll(job.subject), kBattlesPerCommit); });
  if (rows.empty()) return {};
  return {.commit = [&app, rows = std::move(rows)](Connection& db) {
    const ErasureOrder order{.player = std::string{kErased}};
    Scrubber{app, order}.scrub_battles(db, rows, true);
    store::enqueue_job(db, kErasedSidesJob.name, std::to_string(rows.back().seq), app.now());
    return std::nullopt;
  }};
}

}  // namespace

constinit const JobKind kErasedSidesJob{
    .name = "erased sides", .priority = JobKind::Priority::kBackground, .most_threads = 1, .work = scrub_erased_sides};

void check_player_id(const std::string& player) {
  if (player.empty() || !is_plain_text(player))
    throw InvalidInput("", "a player's id must be UTF-8 text, and not empty");
  check_name_length("a player's id", player);
  if (player == kErased) throw InvalidInput("", "[erased] stands for the players who are already erased");
}

std::string erase_player(App& app, const ErasureOrder& order) {
  check_player_id(order.player);
  Author author = checked(order.author);
  if (mentions(author.note, order.player)) author.note = kErased;
  for (const std::string& place : order.also) {
    if (place.starts_with('/') && is_plain_text(place)) continue;
    throw InvalidInput("", "a place is written as other_places lists it, such as /tags/friend, not " + quote(place));
  }
  std::string report = Eraser{app, order}.run();
  if (order.dry_run) return report;

  // Last, since a restore takes an erasure that the backup has on record to be complete there.
  Json options = Json::object();
  options.set("bytes", Json::number(std::ssize(order.player)));
  options.set("kept_tags", list_of(order.kept_tags));
  options.set("also", list_of(order.also));
  const ErasureRecord record{new_id(app.now()), erased_player_hash(order.player), options.dump()};
  app.db.write([&](Connection& db) {
    store::insert_erasure(db, record);
    store::audit(db, author, {.action = "player.erase", .player = std::string{kErased}}, app.now());
  });
  return report;
}

std::string erased_player_hash(std::string_view player) { return sha256_hex(std::string{"erased "}.append(player)); }

void repeat_erasure(App& app, const std::string& player, const ErasureRecord& record) {
  const Json options = Json::parse(record.options);
  ErasureOrder order{.player = player};
  for (const Json& key : options.at("kept_tags").children()) order.kept_tags.push_back(key.text());
  for (const Json& place : options.at("also").children()) order.also.push_back(place.text());
  Eraser{app, order}.run();
}

}  // namespace riposte
