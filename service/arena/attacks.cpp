#include "service/arena/attacks.hpp"

#include <fmt/format.h>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "service/arena/dates.hpp"
#include "service/arena/defenses.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/players.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/settling.hpp"
#include "service/arena/tickets.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"
#include "service/battles/battle_store.hpp"

namespace riposte {
namespace {

struct AttackFields {
  std::string attacker;
  std::string defender;
  std::string party;
  std::optional<std::int64_t> defense_version;
  std::string revenge_of;
  std::int64_t best_of = 1;
  std::string tags;
  /// These two are for a result that the backend reports.
  std::string outcome;
  std::string battle;
};

[[noreturn]] void conflict(const std::string& detail) { throw Problem(Problem::kConflict, detail); }

/// The same as a battle's.
std::string read_tags(const Input& input) {
  const std::vector<Input> entries = input.entries();
  if (entries.size() > limits::kRequestTags)
    input.fail(fmt::format("too many: the limit is {} tags", limits::kRequestTags));
  JsonWriter out;
  out.begin_object();
  for (const Input& entry : entries) {
    entry.check_id(entry.key());
    const std::string_view text = entry.text().value_or("");
    if (character_count(text) > limits::kRequestTagLength)
      entry.fail(fmt::format("too long: the limit is {} characters in a tag", limits::kRequestTagLength));
    out.member(entry.key(), text);
  }
  return entries.empty() ? "" : out.end_object().take();
}

void read_report(InputObject& object, const Input& outcome, AttackFields& fields) {
  constexpr auto kOutcomes = std::to_array<std::string_view>({"party", "enemy", "draw"});
  fields.outcome = kOutcomes.at(outcome.choice("outcome", kOutcomes).value_or(0));
  fields.best_of = 0;
  if (const auto battle = object.optional("battle")) fields.battle = battle->id().value_or("");
  for (const std::string_view key : {"party", "best_of"}) {
    if (const auto given = object.optional(key)) given->fail("an attack whose outcome is given fights no battle");
  }
}

AttackFields read_attack(App& app, const Json& document, std::string_view ruleset_hash) {
  Faults faults;
  InputObject object{Input{document, faults}};
  const auto id = [](const std::optional<Input>& input) { return std::string{input ? input->id().value_or("") : ""}; };
  AttackFields fields;
  fields.attacker = id(object.required("attacker"));
  fields.defender = id(object.required("defender"));
  fields.revenge_of = id(object.optional("revenge_of"));
  if (const auto party = object.optional("party")) fields.party = read_teams(app, *party, ruleset_hash);
  if (const auto count = object.optional("best_of")) fields.best_of = count->whole(1, kMostTeams).value_or(1);
  if (const auto tags = object.optional("tags")) fields.tags = read_tags(*tags);
  if (const auto outcome = object.optional("outcome")) read_report(object, *outcome, fields);
  if (const auto version = object.optional("defense_version"))
    fields.defense_version = version->whole(1, limits::kSafeInteger);
  object.finish();
  if (!fields.attacker.empty() && fields.attacker == fields.defender)
    faults.add("/defender", "players cannot attack themselves");
  faults.throw_if_any();
  return fields;
}

std::pair<Player, Player> find_players(Connection& db, const Arena& arena, const AttackFields& fields) {
  // The defender is left free, since many may attack one. A ban or a removal that comes now fails the attack later.
  const auto attacker = store::hold_player(db, arena.id, fields.attacker);
  db.reserve("arena_attacks", 1);
  const auto defender = store::find_player(db, arena.id, fields.defender);
  Faults faults;
  if (!attacker) faults.add("/attacker", no_such_player(arena, fields.attacker));
  if (!defender) faults.add("/defender", no_such_player(arena, fields.defender));
  faults.throw_if_any();
  for (const Player* player : {&*attacker, &*defender}) {
    if (player->banned) conflict(fmt::format("player {} is banned", quote(player->name)));
  }
  return {*attacker, *defender};
}

void require_sound_defense(App& app, Connection& db, const Arena& arena, const Player& player) {
  // While the defenses are being checked under new rules, the mark may be out of date.
  const bool broken =
      arena.recheck_after
          ? !defense_faults(app, store::defense_side(db, player.id, player.defense_version), arena.ruleset_hash).empty()
          : player.defense_broken;
  if (!broken) return;
  conflict(fmt::format("the defense of {} is not valid under version {} of ruleset {}, and must be saved again",
                       quote(player.name), arena.ruleset_version, quote(arena.ruleset_name)));
}

void require_same_group(Connection& db, const Arena& arena, const Player& attacker, const Player& defender) {
  const auto standings = store::find_standings(db, arena.board_id, {attacker.id, defender.id});
  if (standings.at(0).board == standings.at(1).board) return;
  conflict(fmt::format("{} and {} are not in the same group", quote(attacker.name), quote(defender.name)));
}

/// One arena that has filled the queue leaves the others a share of it.
void require_room_in_queue(App& app, Connection& db, const Arena& arena) {
  const std::int64_t most = app.settings.max_queued_attacks;
  if (!store::has_queued_attacks(db, most)) return;
  if (store::count_queued_attacks(db, arena.season_id) < most / 10 && !store::has_queued_attacks(db, 2 * most)) return;
  throw Problem(Problem::kUnavailable, "the queue of attacks is full");
}

void take_revenge(Connection& db, const Arena& arena, const Attack& attack) {
  const auto suffered = store::find_attack(db, attack.revenge_of);
  if (!suffered || suffered->attacker.player_id != attack.defender.player_id ||
      suffered->defender.player_id != attack.attacker.player_id) {
    throw InvalidInput("/revenge_of", fmt::format("must be the id of an attack that {} made on {}",
                                                  quote(attack.defender.name), quote(attack.attacker.name)));
  }
  if (const auto refusal = refusal_to_avenge(arena, *suffered, attack.created_at)) conflict(*refusal);
  store::set_avenged(db, suffered->id, true);
}

void pay(Connection& db, const ArenaSettings& rules, Player& attacker, Attack& attack) {
  const TicketDay today{rules, attack.created_at};
  if (!today.spend(attacker, attack)) {
    conflict(fmt::format("player {} has no ticket left; daily tickets come at {}", quote(attacker.name),
                         time_text(today.resets_at(attacker))));
  }
  store::save_player(db, attacker);
}

void count_rematch(Connection& db, const ArenaSettings::Rematch& rules, const Attack& attack) {
  const Time expired = attack.created_at - rules.window;
  if (store::count_meetings(db, attack.attacker.player_id, expired)[attack.defender.player_id] >= rules.limit) {
    conflict(fmt::format("the rematch limit is reached: {} may attack {} {} time(s) in {} hour(s)",
                         quote(attack.attacker.name), quote(attack.defender.name), rules.limit, rules.window.count()));
  }
  store::record_meeting(db, attack, expired);
}

Attack queue_attack(App& app, Connection& db, const Arena& arena, const AttackFields& fields, Time now) {
  auto [attacker, defender] = find_players(db, arena, fields);
  if (fields.defense_version.value_or(defender.defense_version) != defender.defense_version) {
    conflict(fmt::format("the defense of {} is at version {}, not {}", quote(defender.name), defender.defense_version,
                         *fields.defense_version));
  }
  if (fields.revenge_of.empty()) require_same_group(db, arena, attacker, defender);
  if (fields.outcome.empty()) require_sound_defense(app, db, arena, defender);
  if (fields.outcome.empty() && fields.party.empty()) require_sound_defense(app, db, arena, attacker);
  if (!fields.battle.empty() && !store::find_battle(db, fields.battle))
    throw InvalidInput("/battle", "no battle has the id " + quote(fields.battle));
  require_room_in_queue(app, db, arena);

  Attack attack{.id = new_id(now),
                .arena_id = arena.id,
                .arena = arena.name,
                .season_id = arena.season_id,
                .season = arena.season,
                .attacker = {attacker.id, attacker.name, attacker.defense_version},
                .defender = {defender.id, defender.name, defender.defense_version},
                .party = fields.party,
                .ruleset_name = arena.ruleset_name,
                .ruleset_version = arena.ruleset_version,
                .seed = random_seed(),
                .best_of = fields.best_of,
                .tags = fields.tags,
                .revenge_of = fields.revenge_of,
                .created_at = now,
                .battle = fields.battle,
                .outcome = fields.outcome};
  const ArenaSettings& rules = arena.rules;
  const bool is_revenge = !attack.revenge_of.empty();
  if (is_revenge) take_revenge(db, arena, attack);
  if (rules.tickets && !(is_revenge && rules.revenge->free)) pay(db, rules, attacker, attack);
  store::insert_attack(db, attack);
  if (rules.rematch && !is_revenge) count_rematch(db, *rules.rematch, attack);
  // Otherwise it is held until the ratings that it will change have been carried into its season.
  if (!arena.changing_season()) queue_settling(db, arena, attack.seq, now);
  return attack;
}

}  // namespace

Attack accept_attack(App& app, const std::string& arena_name, const Json& document, const Once& once) {
  // A party is checked out here, where it holds up no other write.
  const bool has_party = document.find("party") != nullptr && !document.at("party").is_null();
  const std::string hash =
      has_party ? app.db.glance([&](Connection& db) { return require_arena(db, arena_name).ruleset_hash; }) : "";
  const AttackFields fields = read_attack(app, document, hash);
  Attack attack;
  once.write(app, [&](Connection& db) {
    const Time now = app.now();
    const Arena arena = open_arena(db, arena_name, now);
    if (has_party && arena.ruleset_hash != hash) read_attack(app, document, arena.ruleset_hash);
    attack = queue_attack(app, db, arena, fields, now);
    return attack.id;
  });
  wake_jobs(app);
  return attack;
}

Attack numbered_attack(App& app, const std::function<Attack(Connection&)>& find) {
  const auto lacks_number = [](const Attack& attack) { return attack.status == "settled" && attack.entry.number == 0; };
  if (Attack attack = app.db.glance(find); !lacks_number(attack)) return attack;
  app.feeds.catch_up();
  if (Attack attack = app.db.glance(find); !lacks_number(attack)) return attack;
  throw StoreUnavailable("the attack has settled, but can't be numbered while writes fail");
}

Attack load_attack(App& app, std::string_view arena_name, std::string_view id) {
  return numbered_attack(app, [&](Connection& db) {
    if (auto attack = store::find_attack(db, id); attack && attack->arena == arena_name) return std::move(*attack);
    throw Problem(Problem::kNotFound, fmt::format("arena {} has no attack with the id {}",
                                                  quote(require_arena(db, arena_name).name), quote(id)));
  });
}

Polled list_settlements(App& app, std::string_view arena_name, const Page& page) {
  app.feeds.catch_up();
  return app.db.read([&](Connection& db) {
    const std::int64_t arena_id = require_arena(db, arena_name).id;
    const FeedPage feed{db, store::settlements_feed(arena_id), page};
    return feed.document(store::settlements_after(db, arena_id, feed.after(), page.fetch()), write_attack);
  });
}

std::optional<std::string> refusal_to_avenge(const Arena& arena, const Attack& suffered, Time now) {
  if (!arena.rules.revenge) return "arena " + quote(arena.name) + " does not allow revenge";
  if (suffered.status != "settled") return "only a settled attack can be avenged";
  if (!suffered.revenge_of.empty()) return "a revenge cannot be avenged";
  if (suffered.avenged) return "that attack has already been avenged";
  const Time deadline = suffered.finished_at + arena.rules.revenge->window;
  if (now >= deadline) return "the time to avenge that attack ran out at " + time_text(deadline);
  return std::nullopt;
}

}  // namespace riposte
