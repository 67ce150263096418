#include "service/arena/attacks.hpp"

#include <fmt/format.h>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "service/arena/defenses.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/players.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/settling.hpp"
#include "service/arena/tickets.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

struct AttackFields {
  std::string attacker;
  std::string defender;
  std::string party;
  std::optional<std::int64_t> defense_version;
  std::string revenge_of;
};

[[noreturn]] void conflict(const std::string& detail) { throw Problem(Problem::kConflict, detail); }

AttackFields read_attack(App& app, const Json& document, std::string_view ruleset_hash) {
  Faults faults;
  InputObject object{Input{document, faults}};
  const auto id = [](const std::optional<Input>& input) { return std::string{input ? input->id().value_or("") : ""}; };
  AttackFields fields;
  fields.attacker = id(object.required("attacker"));
  fields.defender = id(object.required("defender"));
  fields.revenge_of = id(object.optional("revenge_of"));
  if (const auto party = object.optional("party")) fields.party = read_team(app, *party, ruleset_hash);
  if (const auto version = object.optional("defense_version"))
    fields.defense_version = version->whole(1, limits::kSafeInteger);
  object.finish();
  if (!fields.attacker.empty() && fields.attacker == fields.defender)
    faults.add("/defender", "players cannot attack themselves");
  faults.throw_if_any();
  return fields;
}

std::pair<Player, Player> find_players(Connection& db, const Arena& arena, const AttackFields& fields) {
  const auto attacker = store::find_player(db, arena.id, fields.attacker);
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

void pay(Connection& db, const ArenaSettings::Tickets& rules, Player& attacker, Attack& attack) {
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

Attack queue_attack(App& app, Connection& db, Arena& arena, const AttackFields& fields) {
  auto [attacker, defender] = find_players(db, arena, fields);
  if (fields.defense_version.value_or(defender.defense_version) != defender.defense_version) {
    conflict(fmt::format("the defense of {} is at version {}, not {}", quote(defender.name), defender.defense_version,
                         *fields.defense_version));
  }
  require_sound_defense(app, db, arena, defender);
  if (fields.party.empty()) require_sound_defense(app, db, arena, attacker);
  if (store::has_queued_attacks(db, app.settings.max_queued_attacks)) {
    throw Problem(Problem::kUnavailable, "the queue of attacks is full");
  }

  const Time now = app.now();
  const Season season = open_season(db, arena, now);
  Attack attack{.id = new_id(now),
                .arena_id = arena.id,
                .arena = arena.name,
                .season_id = season.id,
                .season = season.number,
                .attacker = {attacker.id, attacker.name, attacker.defense_version},
                .defender = {defender.id, defender.name, defender.defense_version},
                .party = fields.party,
                .ruleset_name = arena.ruleset_name,
                .ruleset_version = arena.ruleset_version,
                .seed = random_seed(),
                .revenge_of = fields.revenge_of,
                .created_at = now};
  const ArenaSettings& rules = arena.rules;
  const bool is_revenge = !attack.revenge_of.empty();
  if (is_revenge) take_revenge(db, arena, attack);
  if (rules.tickets && !(is_revenge && rules.revenge->free)) pay(db, *rules.tickets, attacker, attack);
  store::insert_attack(db, attack);
  if (rules.rematch && !is_revenge) count_rematch(db, *rules.rematch, attack);
  // Otherwise it is held until the ratings that it will change have been carried into its season.
  if (!arena.changing_season()) queue_settling(db, attack.seq, now);
  return attack;
}

}  // namespace

Attack accept_attack(App& app, const std::string& arena_name, const Json& document, const Once& once) {
  // A party is checked out here, where it holds up no other write.
  const bool has_party = document.find("party") != nullptr && !document.at("party").is_null();
  const std::string hash =
      has_party ? app.db.read([&](Connection& db) { return require_arena(db, arena_name).ruleset_hash; }) : "";
  const AttackFields fields = read_attack(app, document, hash);
  Attack attack;
  once.write(
      app,
      [&](Connection& db) {
        Arena arena = require_arena(db, arena_name);
        if (has_party && arena.ruleset_hash != hash) read_attack(app, document, arena.ruleset_hash);
        attack = queue_attack(app, db, arena, fields);
        return attack.id;
      },
      [&](Connection& db) {
        const std::optional<ArenaRow> arena = store::find_arena(db, arena_name);
        if (!arena) return;
        store::foresee_player(db, arena->id, fields.attacker);
        store::foresee_player(db, arena->id, fields.defender);
      });
  wake_jobs(app);
  return attack;
}

Attack load_attack(App& app, std::string_view arena_name, std::string_view id) {
  return app.db.read([&](Connection& db) {
    if (auto attack = store::find_attack(db, id); attack && attack->arena == arena_name) return std::move(*attack);
    throw Problem(Problem::kNotFound, fmt::format("arena {} has no attack with the id {}",
                                                  quote(require_arena(db, arena_name).name), quote(id)));
  });
}

Polled list_settlements(App& app, std::string_view arena_name, const Page& page) {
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
