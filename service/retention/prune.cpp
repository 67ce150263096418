#include "service/retention/prune.hpp"

#include <limits>
#include <set>
#include <thread>

#include "service/app/feed_numbering.hpp"
#include "service/arena/arenas.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/events.hpp"
#include "service/arena/snapshot_store.hpp"
#include "service/audit/audit.hpp"
#include "service/battles/battle_store.hpp"
#include "service/played/feed.hpp"
#include "service/retention/pruning_store.hpp"

namespace riposte {
namespace {

template <typename Key>
using RemoveAll = std::function<void(Connection&, const std::vector<Key>&)>;

template <typename Key>
RemoveAll<Key> one_by_one(void (*remove_one)(Connection&, Key)) {
  return [remove_one](Connection& db, const std::vector<Key>& keys) {
    for (const Key& key : keys) remove_one(db, key);
  };
}

class Pruner {
 public:
  Pruner(Database& database, const PruneOrder& order) : database_(database), order_(order) {}

  Pruned run(Time now) {
    if (!order_.dry_run) {
      FeedNumbering{database_}.catch_up();
      write([&](Connection& db) {
        store::audit(db, order_.author,
                     {.action = "database.prune", .after = audited_state("before", time_text(order_.cutoff))}, now);
      });
    }
    // First, so that nobody can retry one whose subject has gone.
    Pruned pruned{.failed_deliveries = failed_deliveries()};
    pruned.undelivered_events = hold_undelivered();

    Time arena_cutoff = std::min(order_.cutoff, now - longest_revenge_window());
    for (const Snapshot& snapshot : database_.read(store::all_snapshots)) {
      if (snapshot.status == "building") {
        // It is made from the history since.
        arena_cutoff = std::min(arena_cutoff, snapshot.taken_at);
      } else if (snapshot.status == "pruned" ||
                 (snapshot.taken_at < order_.cutoff && !held_snapshots_.contains(std::to_string(snapshot.seq)))) {
        ++pruned.snapshots;
        for (bool has_more = !order_.dry_run; has_more;)
          write([&](Connection& db) { has_more = store::delete_snapshot_slice(db, snapshot.seq); });
      }
    }
    pruned.results = by_age(store::results_by_age, store::prune_results, order_.cutoff);
    if (order_.with_audit)
      pruned.audit_entries = by_age(store::audit_by_age, one_by_one(store::delete_audit_entry), order_.cutoff);
    pruned.history_entries = by_age(store::history_by_age, store::prune_history, arena_cutoff);
    pruned.attacks = by_age(store::attacks_by_age, store::prune_attacks, arena_cutoff);
    pruned.battles = by_age(store::battles_by_age, store::prune_battles, order_.cutoff);
    if (!order_.dry_run) write(store::delete_empty_blocks);
    pruned.impacts = by_age(store::impacts_by_age, one_by_one(store::delete_impact), order_.cutoff);
    pruned.studies = by_age(store::studies_by_age, one_by_one(store::delete_study), order_.cutoff);
    pruned.defenses = unused(store::replaced_defenses, store::delete_defense);
    pruned.inline_rulesets = unused(store::unused_ruleset_texts, store::delete_ruleset_text_if_unused);
    return pruned;
  }

 private:
  /// Then rests for as long as it took, which leaves a running service at least half of the writer's time.
  void write(const Database::Work& work) {
    std::chrono::steady_clock::time_point start;
    database_.write([&](Connection& db) {
      start = std::chrono::steady_clock::now();
      work(db);
    });
    std::this_thread::sleep_for(std::chrono::steady_clock::now() - start);
  }

  template <typename Key>
  std::int64_t remove(const std::vector<Key>& keys, const RemoveAll<Key>& remove_all) {
    if (!order_.dry_run && !keys.empty()) write([&](Connection& db) { remove_all(db, keys); });
    return std::ssize(keys);
  }

  std::int64_t failed_deliveries() {
    const auto count =
        database_.read([&](Connection& db) { return store::count_failed_deliveries(db, order_.cutoff); });
    for (std::int64_t left = order_.dry_run ? 0 : count; left > 0; left -= order_.batch) {
      write([&](Connection& db) { store::delete_failed_deliveries(db, order_.cutoff, order_.batch); });
    }
    return count;
  }

  /// A payload is made from its subject when it is sent.
  std::int64_t hold_undelivered() {
    return database_.read([&](Connection& db) {
      const std::vector<UndeliveredEvent> events = store::undelivered_events(db, order_.cutoff);
      for (const auto& [type, subject] : events) {
        if (type == kBattleFinished.type) held_.insert(subject);
        if (type == kSnapshotReady.type) held_snapshots_.insert(subject);
        if (type != kAttackSettled.type && type != kAttackFailed.type) continue;
        const Attack attack = store::attack_by_seq(db, std::stoll(subject));
        held_.insert(attack.id);
        if (!attack.battle.empty()) held_.insert(attack.battle);
        const Json match = Json::parse(attack.battles.empty() ? "[]" : attack.battles);
        for (const Json& battle : match.children()) held_.insert(battle.at("id").text());
      }
      return std::ssize(events);
    });
  }

  std::chrono::hours longest_revenge_window() {
    std::chrono::hours longest{0};
    database_.read([&](Connection& db) {
      for (const ArenaRow& row : store::list_arenas(db, "", std::numeric_limits<std::int64_t>::max())) {
        if (const auto revenge = Arena{row}.rules.revenge) longest = std::max(longest, revenge->window);
      }
    });
    return longest;
  }

  std::int64_t by_age(decltype(store::battles_by_age)* list, const RemoveAll<std::int64_t>& remove_all, Time cutoff) {
    std::int64_t count = 0;
    for (AgedRow last;;) {
      const auto rows = database_.read([&](Connection& db) { return list(db, last, order_.batch); });
      if (std::ranges::none_of(rows, [&](const AgedRow& row) { return row.created_at < cutoff; })) return count;
      std::vector<std::int64_t> due;
      for (const AgedRow& row : rows) {
        if (row.ended_at && *row.ended_at < cutoff && !held_.contains(row.id)) due.push_back(row.seq);
      }
      count += remove(due, remove_all);
      last = rows.back();
    }
  }

  template <typename Key>
  std::int64_t unused(std::vector<Key> (*list)(Connection&, Key, std::int64_t), void (*remove_one)(Connection&, Key)) {
    std::int64_t count = 0;
    for (Key last{};;) {
      const auto keys = database_.read([&](Connection& db) { return list(db, last, order_.batch); });
      if (keys.empty()) return count;
      count += remove(keys, one_by_one(remove_one));
      last = keys.back();
    }
  }

  Database& database_;
  const PruneOrder& order_;
  /// The ids of battles and attacks.
  std::set<std::string> held_;
  std::set<std::string> held_snapshots_;
};

}  // namespace

Pruned prune(Database& database, const PruneOrder& order, Time now) { return Pruner{database, order}.run(now); }

}  // namespace riposte
