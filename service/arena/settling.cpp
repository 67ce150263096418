#include "service/arena/settling.hpp"

#include "service/arena/dates.hpp"
#include "service/arena/events.hpp"
#include "service/arena/match.hpp"
#include "service/arena/players.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/tickets.hpp"
#include "service/base/entropy.hpp"
#include "service/webhooks/webhook_store.hpp"

namespace riposte {
namespace {

/// Settles or fails some attacks in one write. It reads their arenas, players and standings together, once it holds
/// them, so that attacks on one defender lose no update.
class Settler {
 public:
  Settler(Connection& db, Time now) : db_(db), now_(now) {}

  /// One that has a `cause` fails.
  void settle(std::vector<const Fought*> all) {
    hold_arenas(all);
    const auto queued =
        store::hold_queued_attacks(db_, list_of(all, [](const Fought* fought) { return fought->attack.seq; }));
    std::erase_if(all, [&](const Fought* fought) { return !queued.contains(fought->attack.seq); });
    hold_players(all);
    for (const Fought* fought : all) finish(*fought);
    for (const auto& [id, arena] : arenas_) carry_if_drained(db_, arena, now_);
  }

 private:
  void hold_arenas(const std::vector<const Fought*>& all) {
    std::set<std::pair<std::string_view, std::int64_t>> in_order;
    for (const Fought* fought : all) in_order.emplace(fought->attack.arena, fought->attack.arena_id);
    for (const auto& [name, id] : in_order) {
      lock_arena(db_, name, LockMode::kShared);
      pass_dates(db_, arenas_[id] = Arena{store::arena_by_id(db_, id)}, now_);
    }
  }

  void hold_players(const std::vector<const Fought*>& all) {
    std::vector<std::int64_t> ids;
    std::map<std::int64_t, std::vector<std::int64_t>> by_board;
    std::int64_t battles = 0;
    for (const Fought* fought : all) {
      const Attack& attack = fought->attack;
      for (const std::int64_t id : {attack.attacker.player_id, attack.defender.player_id}) {
        ids.push_back(id);
        by_board[arenas_.at(attack.arena_id).board_id].push_back(id);
      }
      battles += std::ssize(fought->battles);
    }
    players_ = store::hold_players(db_, ids);
    db_.reserve("battles", battles);
    db_.reserve("arena_history", std::ssize(ids));
    for (const auto& [board_id, its_players] : by_board) {
      for (Standing& standing : store::find_standings(db_, board_id, its_players))
        standings_[standing.player_id] = std::move(standing);
    }
  }

  std::string cause_to_fail(const Arena& arena, const Fought& fought) const {
    const Attack& attack = fought.attack;
    if (arena.is_deleted) return "the arena was deleted";
    for (const auto& [role, side] : {std::pair{"the attacker", &attack.attacker}, {"the defender", &attack.defender}}) {
      const Player& player = players_.at(side->player_id);
      if (!player.active()) return std::string{role} + (player.removed ? " was removed" : " was banned");
    }
    return attack.cause.empty() && attack.outcome.empty() ? "a defense was pruned as the attack began" : attack.cause;
  }

  void finish(const Fought& fought) {
    Attack attack = fought.attack;
    const Arena& arena = arenas_.at(attack.arena_id);
    attack.cause = cause_to_fail(arena, fought);
    attack.finished_at = now_;
    if (attack.cause.empty()) {
      attack.status = "settled";
      attack.entry = {.number = next_settlement(arena.id), .nonce = random_nonce()};
      for (NewBattle battle : fought.battles) save_battle(db_, battle);
    } else {
      attack.status = "failed";
      attack.battle = attack.battles = attack.outcome = "";
      give_back(arena, attack);
    }
    store::add_result(db_, ResultKind::kAttack, attack.seq, now_);
    if (attack.cause.empty()) rate(arena, attack);
    store::finish_attack(db_, attack);
    store::queue_event(db_, (attack.cause.empty() ? kAttackSettled : kAttackFailed).type, std::to_string(attack.seq),
                       attack.id, now_);
  }

  /// 0 where it is given after the commit.
  std::int64_t next_settlement(std::int64_t arena_id) {
    if (db_.has_parallel_writers()) return 0;
    if (!settlements_.contains(arena_id)) settlements_[arena_id] = store::last_settlement(db_, arena_id);
    return ++settlements_[arena_id];
  }

  void give_back(const Arena& arena, const Attack& attack) {
    Player& attacker = players_.at(attack.attacker.player_id);
    TicketDay{arena.rules, now_}.give_back(attacker, attack);
    store::save_player(db_, attacker);
    store::forget_meeting(db_, attack);
    if (!attack.revenge_of.empty()) store::set_avenged(db_, attack.revenge_of, false);
  }

  void rate(const Arena& arena, Attack& attack) {
    Standing& attacker = standings_.at(attack.attacker.player_id);
    Standing& defender = standings_.at(attack.defender.player_id);
    const double score = attack.outcome == "party" ? 1 : (attack.outcome == "enemy" ? 0 : 0.5);
    RatingPair rated{attacker.rating, defender.rating};
    // Each group has a ladder of its own.
    if (!arena.rules.rating.is_ladder() || attacker.board == defender.board)
      rated = rate_attack(arena.rules.rating, rated, score);

    const auto record = [&](Attack::Side& side, const char* kind, Standing& standing, const Rating& rating,
                            double own) {
      Standing after = standing;
      ++(own == 1 ? after.wins : (own == 0 ? after.losses : after.draws));
      after.rating = rating;
      side.before = standing.rating.value;
      side.after = rating.value;
      standing = change_standing(db_, arena, standing, after,
                                 {.kind = kind, .season = attack.season, .attack_seq = attack.seq, .created_at = now_});
    };
    record(attack.attacker, "attack", attacker, rated.attacker, score);
    record(attack.defender, "defense", defender, rated.defender, 1 - score);
  }

  Connection& db_;
  Time now_;
  std::map<std::int64_t, Arena> arenas_;
  PlayersById players_;
  std::map<std::int64_t, Standing> standings_;
  std::map<std::int64_t, std::int64_t> settlements_;
};

void settle_together(App& app, Connection& db, std::span<const std::any* const> products) {
  Settler{db, app.now()}.settle(
      list_of(products, [](const std::any* product) { return std::any_cast<Fought>(product); }));
}

JobResult result_of(Fought fought) {
  JobResult result{
      .topics = {attack_topic(fought.attack.id), settlements_topic(fought.attack.arena), std::string{kResultsTopic}}};
  result.product = std::move(fought);
  return result;
}

std::vector<JobWork> load_attacks(App& app, std::span<const Job> jobs) {
  const auto seqs = list_of(jobs, [](const Job& job) -> std::int64_t { return std::stoll(job.subject); });
  auto matchups = app.db.glance([&](Connection& db) { return read_matchups(db, seqs); });
  std::vector<JobWork> work(seqs.size(), [] { return JobResult{}; });
  for (std::size_t i = 0; i < seqs.size(); ++i) {
    // Otherwise it has been called off.
    if (auto found = matchups.extract(seqs[i])) {
      work[i] = [&app, matchup = std::move(found.mapped())] { return result_of(fight_match(app, matchup)); };
    }
  }
  return work;
}

JobResult work_attack(App& app, const Job& job) { return load_attacks(app, {&job, 1}).front()(); }

JobResult give_up_attack(App& app, const Job& job, const std::string& cause) {
  Fought fought{app.db.read([&](Connection& db) { return store::attack_by_seq(db, std::stoll(job.subject)); })};
  fought.attack.cause = cause;
  return result_of(std::move(fought));
}

}  // namespace

constinit const JobKind kLongAttackJob{.name = "long attack",
                                       .is_long = true,
                                       .work = work_attack,
                                       .give_up = give_up_attack,
                                       .commit_together = settle_together};

constinit const JobKind kAttackJob{.name = "attack",
                                   .batch = 64,
                                   .when_long = &kLongAttackJob,
                                   .work = work_attack,
                                   .give_up = give_up_attack,
                                   .load = load_attacks,
                                   .commit_together = settle_together};

void queue_settling(Connection& db, const ArenaRow& arena, std::int64_t attack_seq, Time now) {
  store::enqueue_job(db, kAttackJob.name, std::to_string(attack_seq), now, {}, arena.id);
}

void call_off_attacks(Connection& db, const std::vector<std::int64_t>& seqs, Time now) {
  const auto all = list_of(store::attacks_by_seq(db, seqs), [](const auto& entry) { return Fought{entry.second}; });
  Settler{db, now}.settle(list_of(all, [](const Fought& fought) { return &fought; }));
}

std::string attack_topic(std::string_view id) { return std::string{"attack "}.append(id); }
std::string settlements_topic(std::string_view arena) { return std::string{"settlements "}.append(arena); }

}  // namespace riposte
