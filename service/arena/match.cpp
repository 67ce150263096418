#include "service/arena/match.hpp"

#include "resolver/core/dice.hpp"
#include "resolver/read/request_reader.hpp"
#include "service/arena/player_store.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

/// A side of the request for the match's battle of this index.
Json side_document(std::string_view player, const Json& teams, std::size_t index, const std::string& prefix) {
  Json side = with_prefixed_ids(teams.is_array() ? teams.children()[index % teams.children().size()] : teams, prefix);
  side.set("id", Json::string(player));
  return side;
}

std::string battles_text(const std::vector<NewBattle>& battles) {
  JsonWriter out;
  out.begin_array();
  for (const NewBattle& battle : battles)
    out.begin_object().member("id", battle.row.id).member("outcome", battle.row.outcome).end_object();
  return out.end_array().take();
}

}  // namespace

std::map<std::int64_t, Matchup> read_matchups(Connection& db, const std::vector<std::int64_t>& seqs) {
  const auto defense_of = [](const Attack::Side& side) {
    return store::DefenseId{side.player_id, side.defense_version};
  };
  std::map<std::int64_t, Attack> attacks = store::attacks_by_seq(db, seqs);
  std::erase_if(attacks, [](const auto& entry) { return entry.second.status != "queued"; });
  std::vector<store::DefenseId> wanted;
  for (const auto& [seq, attack] : attacks) {
    if (attack.party.empty()) wanted.push_back(defense_of(attack.attacker));
    wanted.push_back(defense_of(attack.defender));
  }
  auto defenses = store::defense_sides(db, wanted);
  std::map<std::pair<std::string, std::int64_t>, std::string> hashes;
  std::map<std::int64_t, Matchup> matchups;
  for (auto& [seq, attack] : attacks) {
    std::string& hash = hashes[{attack.ruleset_name, attack.ruleset_version}];
    if (hash.empty()) hash = store::find_ruleset(db, attack.ruleset_name, attack.ruleset_version).value().hash;
    Matchup& matchup = matchups[seq];
    matchup.party = attack.party.empty() ? defenses[defense_of(attack.attacker)] : std::move(attack.party);
    matchup.defense = defenses[defense_of(attack.defender)];
    matchup.ruleset_hash = hash;
    matchup.attack = std::move(attack);
  }
  return matchups;
}

Fought fight_match(App& app, const Matchup& matchup) {
  Fought fought{matchup.attack};
  Attack& attack = fought.attack;
  // Only a player who is gone has no defense, and that fails the attack when it settles.
  if (attack.is_reported() || matchup.party.empty() || matchup.defense.empty()) return fought;
  const RulesetChoice rules{compiled_ruleset(app, matchup.ruleset_hash), attack.ruleset_name, attack.ruleset_version};
  const Json party = Json::parse(matchup.party);
  const Json defense = Json::parse(matchup.defense);
  std::uint64_t later_seeds = attack.seed;
  std::int64_t lead = 0;
  for (std::int64_t index = 0; index < attack.best_of && std::abs(lead) <= attack.best_of - index; ++index) {
    Json document = Json::object();
    document.set("engine", Json::number(attack.engine));
    document.set("party", side_document(attack.attacker.name, party, index, "attacker."));
    document.set("enemy", side_document(attack.defender.name, defense, index, "defender."));
    if (!attack.tags.empty()) document.set("tags", Json::parse(attack.tags));
    Faults faults;
    auto request = read_request(Input{document, faults}, rules);
    faults.throw_if_any();
    request.value().seed = index == 0 ? attack.seed : split_mix(later_seeds) & limits::kSafeInteger;
    NewBattle& battle =
        fought.battles.emplace_back(prepare_battle(app, *request, std::move(document), {.arena = attack.arena}));
    battle.result = {};
    lead += int{battle.row.outcome == "party"} - int{battle.row.outcome == "enemy"};
  }
  attack.outcome = lead == 0 ? "draw" : (lead > 0 ? "party" : "enemy");
  attack.battle = fought.battles.back().row.id;
  if (attack.best_of > 1) attack.battles = battles_text(fought.battles);
  return fought;
}

}  // namespace riposte
