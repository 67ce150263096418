#include "service/arena/settling.hpp"

#include "service/arena/events.hpp"
#include "service/arena/players.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/tickets.hpp"
#include "service/base/entropy.hpp"
#include "service/battles/battles.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

/// A side of the battle's request.
Json side_document(std::string_view player, std::string_view stored, const std::string& prefix) {
  Json side = with_prefixed_ids(Json::parse(stored), prefix);
  side.set("id", Json::string(player));
  return side;
}

struct Fought {
  Attack attack;
  NewBattle battle;
};

/// What a queued attack fixed.
struct Matchup {
  Attack attack;
  std::string party;
  std::string defense;
  RulesetVersion ruleset;
};

/// Reads them together, in a few round trips however many there are.
std::vector<Matchup> read_matchups(Connection& db, std::span<const Job> jobs) {
  std::vector<Matchup> matchups;
  for (const Job& job : jobs) store::foresee_attack(db, std::stoll(job.subject));
  for (const Job& job : jobs) {
    const Attack& attack = matchups.emplace_back(Matchup{store::attack_by_seq(db, std::stoll(job.subject))}).attack;
    if (attack.party.empty()) store::foresee_defense(db, attack.attacker.player_id, attack.attacker.defense_version);
    store::foresee_defense(db, attack.defender.player_id, attack.defender.defense_version);
  }
  const auto defense_of = [&](const Attack::Side& side) {
    return store::defense_side(db, side.player_id, side.defense_version);
  };
  for (auto& [attack, party, defense, ruleset] : matchups) {
    ruleset = store::find_ruleset(db, attack.ruleset_name, attack.ruleset_version).value();
    party = attack.party.empty() ? defense_of(attack.attacker) : std::move(attack.party);
    defense = defense_of(attack.defender);
  }
  return matchups;
}

Fought fight_attack(App& app, Matchup&& matchup) {
  auto& [attack, party, defense, ruleset] = matchup;
  Json document = Json::object();
  document.set("engine", Json::number(attack.engine));
  document.set("party", side_document(attack.attacker.name, party, "attacker."));
  document.set("enemy", side_document(attack.defender.name, defense, "defender."));

  Faults faults;
  auto request = read_request(Input{document, faults},
                              RulesetChoice{compiled_ruleset(app, ruleset.hash), ruleset.name, ruleset.version});
  faults.throw_if_any();
  request.value().seed = attack.seed;
  NewBattle battle = prepare_battle(app, *request, std::move(document), {.arena = attack.arena});
  return {std::move(attack), std::move(battle)};
}

void finish(Connection& db, const Arena& arena, Attack& attack, const EventKind& event, Time now) {
  attack.finished_at = now;
  store::finish_attack(db, attack);
  store::queue_event(db, event.type, std::to_string(attack.seq), attack.id, now);
  close_season_if_drained(db, arena, now);
}

/// Gives back all that the attack used up.
void fail(Connection& db, const Arena& arena, Attack attack, std::string cause, Time now) {
  Player attacker = store::player_by_id(db, attack.attacker.player_id);
  TicketDay{arena.rules.tickets.value_or(ArenaSettings::Tickets{}), now}.give_back(attacker, attack);
  store::save_player(db, attacker);
  store::forget_meeting(db, attack);
  if (!attack.revenge_of.empty()) store::set_avenged(db, attack.revenge_of, false);
  attack.status = "failed";
  attack.cause = std::move(cause);
  finish(db, arena, attack, kAttackFailed, now);
}

/// The ratings are read here, in the write, so that attacks on one defender lose no update.
void rate(Connection& db, const Arena& arena, Attack& attack, Time now) {
  const Standing attacker = standing_of(db, arena, attack.attacker.player_id);
  const Standing defender = standing_of(db, arena, attack.defender.player_id);
  const double score = attack.outcome == "party" ? 1 : (attack.outcome == "enemy" ? 0 : 0.5);
  const RatingPair rated = rate_attack(arena.rules.rating, {attacker.rating, defender.rating}, score);

  const auto record = [&](Attack::Side& side, const char* kind, const Standing& before, const Rating& rating,
                          double own) {
    Standing after = before;
    ++(own == 1 ? after.wins : (own == 0 ? after.losses : after.draws));
    after.rating = rating;
    change_standing(db, arena, before, after,
                    {.kind = kind, .season = attack.season, .attack_seq = attack.seq, .created_at = now});
    side.before = before.rating.value;
    side.after = rating.value;
  };
  record(attack.attacker, "attack", attacker, rated.attacker, score);
  record(attack.defender, "defense", defender, rated.defender, 1 - score);
}

void settle(Connection& db, Attack attack, NewBattle& battle, Time now) {
  const Arena arena{store::arena_by_id(db, attack.arena_id)};
  for (const auto& [role, side] :
       {std::pair{"the attacker", &attack.attacker}, std::pair{"the defender", &attack.defender}}) {
    const Player player = store::player_by_id(db, side->player_id);
    if (player.active()) continue;
    return fail(db, arena, attack, std::string{role} + (player.removed ? " was removed" : " was banned"), now);
  }
  save_battle(db, battle);
  attack.status = "settled";
  attack.battle = battle.row.id;
  attack.outcome = battle.row.outcome;
  attack.entry = {.number = store::next_settlement(db, arena.id), .nonce = random_nonce()};
  rate(db, arena, attack, now);
  finish(db, arena, attack, kAttackSettled, now);
}

void foresee_settling(Connection& db, const Attack& attack) {
  for (const std::int64_t player_id : {attack.attacker.player_id, attack.defender.player_id}) {
    store::foresee_player(db, player_id);
    store::foresee_standing(db, attack.season_id, player_id);
  }
}

JobResult work_matchup(App& app, Matchup matchup) {
  const auto fought = std::make_shared<Fought>(fight_attack(app, std::move(matchup)));
  return {.commit =
              [&app, fought](Connection& db) {
                settle(db, fought->attack, fought->battle, app.now());
                return std::nullopt;
              },
          .topics = {attack_topic(fought->attack.id), settlements_topic(fought->attack.arena)},
          .foresee = [fought](Connection& db) { foresee_settling(db, fought->attack); }};
}

std::vector<JobWork> load_attacks(App& app, std::span<const Job> jobs) {
  std::vector<JobWork> work;
  for (Matchup& matchup : app.db.glance([&](Connection& db) { return read_matchups(db, jobs); })) {
    work.emplace_back([&app, matchup = std::move(matchup)]() mutable { return work_matchup(app, std::move(matchup)); });
  }
  return work;
}

JobResult work_attack(App& app, const Job& job) { return load_attacks(app, {&job, 1}).front()(); }

JobResult give_up_attack(App& app, const Job& job, const std::string& cause) {
  const Attack attack = app.db.read([&](Connection& db) { return store::attack_by_seq(db, std::stoll(job.subject)); });
  return {.commit =
              [attack, cause, now = app.now()](Connection& db) {
                fail(db, Arena{store::arena_by_id(db, attack.arena_id)}, attack, cause, now);
                return std::nullopt;
              },
          .topics = {attack_topic(attack.id)}};
}

}  // namespace

constinit const JobKind kAttackJob{
    .name = "attack", .batch = 64, .work = work_attack, .give_up = give_up_attack, .load = load_attacks};

void queue_settling(Connection& db, std::int64_t attack_seq, Time now) {
  store::enqueue_job(db, kAttackJob.name, std::to_string(attack_seq), now);
}

void call_off_attack(Connection& db, std::int64_t attack_seq, const std::string& cause, Time now) {
  const Attack attack = store::attack_by_seq(db, attack_seq);
  store::delete_jobs_about(db, kAttackJob.name, std::to_string(attack_seq));
  fail(db, Arena{store::arena_by_id(db, attack.arena_id)}, attack, cause, now);
}

std::string attack_topic(std::string_view id) { return std::string{"attack "}.append(id); }
std::string settlements_topic(std::string_view arena) { return std::string{"settlements "}.append(arena); }

}  // namespace riposte
