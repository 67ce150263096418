#include "resolver/analysis/studies/pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "resolver/analysis/plan.hpp"
#include "resolver/api/inspect.hpp"
#include "resolver/core/text.hpp"
#include "resolver/state/setup.hpp"

namespace riposte::study {
namespace {

/// A team for a battle against another of its pool, which may have the same units. The cells that it names are on the
/// party's end of the grid, so both teams take their side's usual ones.
Json as_rival(Json side, const std::string& prefix) {
  Json& units = *side.find_pointer("/units");
  for (Json& unit : units.take_children()) {
    unit.erase("at");
    unit.erase("patrol");
    units.push_back(std::move(unit));
  }
  return with_prefixed_ids(std::move(side), prefix);
}

/// One copy of a card: a name that tells it from other kinds, and its entry in a pile.
std::pair<std::string, Json> describe_card(const Ruleset& rules, const CardEntry& entry) {
  std::string name = rules.symbols.text(entry.skill->id);
  Json card = Json::object();
  card.set("skill", Json::string(name));
  card.set("rank", Json::number(entry.rank));
  if (entry.rank != 1) name += fmt::format(" rank={}", entry.rank);
  Json& fields = card.set("fields", Json::object());
  for (const auto& [field, value] : entry.fields) {
    const std::string& key = rules.symbols.text(rules.field_names[field]);
    fields.set(key, Json::parse(value.text()));
    name += fmt::format(" {}={}", key, value.text());
  }
  return {std::move(name), std::move(card)};
}

}  // namespace

std::optional<Pool> Pool::read(const Subject& subject, InputObject& options) {
  constexpr auto kOpponents = std::to_array<std::string_view>({"enemy", "teams"});
  const std::optional<Input> size = options.required("size");
  const std::optional<Input> against = options.optional("against");
  const std::optional<Input> cards = options.optional("cards");
  const std::optional<Input> pile = options.optional("pile");
  if (pile && !cards) pile->fail("needs 'cards', which names the unit");
  Pool pool;
  pool.meets_itself_ = against ? against->choice("opponent", kOpponents) == 1U : !subject.battle.has("enemy");
  pool.rules_ = subject.rules;
  pool.battle_ = subject.battle.json();
  if (const Json* party = pool.battle_.find("party"); party != nullptr && pool.meets_itself_) {
    pool.battle_.set("enemy", stand_in_for_enemy(*party));
  }
  const Input whole{pool.battle_, subject.battle.faults(), subject.battle.pointer()};
  const std::optional<Request> request = simulation::read_simulated(whole, subject.rules);
  if (!request || !size) return std::nullopt;
  pool.battle_.erase("ruleset");
  if (!cards) pool.take_units();
  if (cards && !pool.take_cards(*request->setup, *cards, pile)) return std::nullopt;

  pool.team_size_ = size->whole(1, kLargestPool).value_or(0);
  if (pool.team_size_ >= pool.size()) size->fail(fmt::format("must be fewer than the {} to pick from", pool.size()));
  if (pool.team_size_ == 0 || pool.team_size_ >= pool.size()) return std::nullopt;
  return pool;
}

void Pool::take_units() {
  list_pointer_ = "/units";
  std::vector<Json> units = battle_.find_pointer("/party/units")->take_children();
  const auto is_pet = [](const Json& unit) { return unit.find("owner") != nullptr && !unit.at("owner").is_null(); };
  for (Json& unit : units) {
    if (is_pet(unit)) continue;
    // Whoever is picked plays.
    unit.set("bench", Json::boolean(false));
    Member& member = members_.emplace_back(Member{unit.at("id").text(), {unit}});
    for (const Json& pet : units) {
      if (is_pet(pet) && pet.at("owner").text() == member.id) member.entries.push_back(pet);
    }
  }
}

bool Pool::take_cards(const Setup& setup, const Input& unit, const std::optional<Input>& pile) {
  std::vector<std::string_view> party;
  for (const Entrant& entrant : setup.entrants) {
    if (entrant.side == Side::kParty) party.emplace_back(entrant.id);
  }
  const std::optional<std::string_view> unit_id = unit.name();
  const auto holder = static_cast<std::size_t>(std::ranges::find(party, unit_id) - party.begin());
  if (holder == party.size()) {
    if (unit_id) unit.faults().add_unknown(unit.pointer(), "unit of the party", *unit_id, party);
    return false;
  }
  const Ruleset& rules = *setup.rules;
  const auto& piles = setup.entrants[holder].spec.cards;
  std::vector<std::string_view> names;
  for (const auto& [id, entries] : piles) names.emplace_back(rules.symbols.text(rules.piles[id].id));
  if (names.empty() || (!pile && names.size() > 1)) {
    unit.fail(names.empty() ? "this unit starts with no cards"
                            : "this unit starts with several piles; name the 'pile'");
    return false;
  }
  const std::optional<std::size_t> chosen = pile ? pile->choice("pile", names) : 0;
  if (!chosen) return false;

  for (const CardEntry& entry : piles[*chosen].second) {
    if (members_.size() + entry.count > kLargestPool) {
      unit.fail(fmt::format("too many: the limit is {} cards to pick from", kLargestPool));
      return false;
    }
    auto [id, json] = describe_card(rules, entry);
    members_.insert(std::ranges::find(members_, id, &Member::id), entry.count, {id, {json}});
  }
  Json& written = *battle_.find_pointer(fmt::format("/party/units/{}", holder));
  Json own = written.find("cards") != nullptr && written.at("cards").is_object() ? written.at("cards") : Json::object();
  own.set(names[*chosen], Json::array());
  written.set("cards", std::move(own));
  list_pointer_ = pointer_to(fmt::format("/units/{}/cards", holder), names[*chosen]);
  return true;
}

Team Pool::shuffled(Dice dice, std::size_t count) const {
  Team places(size());
  std::iota(places.begin(), places.end(), 0);
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(places[i], places[i + dice.below(static_cast<std::int64_t>(size() - i))]);
  }
  return places;
}

Team Pool::team_of(Team places) const {
  places.resize(team_size_);
  std::ranges::sort(places);
  return places;
}

Team Pool::canonical(Team places) const {
  Team team = team_of(std::move(places));
  for (std::size_t i = 0; i < team.size(); ++i) {
    while (is_copy(team[i]) && (i == 0 || team[i - 1] != team[i] - 1)) --team[i];
  }
  return team;
}

void Pool::gather_teams(Team& team, std::size_t from, std::size_t most, std::vector<Team>& teams) const {
  if (team.size() == team_size_) return teams.push_back(team);
  for (std::size_t place = from; place + team_size_ <= size() + team.size() && teams.size() <= most; ++place) {
    if (place > from && is_copy(place)) continue;
    team.push_back(place);
    gather_teams(team, place + 1, most, teams);
    team.pop_back();
  }
}

std::vector<Team> Pool::all_teams(std::size_t most) const {
  std::vector<Team> teams;
  Team team;
  gather_teams(team, 0, most, teams);
  if (teams.size() > most) teams.clear();
  return teams;
}

Json Pool::side_of(const Team& team) const {
  Json side = battle_.at("party");
  Json& list = *side.find_pointer(list_pointer_);
  for (const std::size_t place : team) {
    for (const Json& entry : members_[place].entries) list.push_back(entry);
  }
  return side;
}

Request Pool::battle_of(const Team& party, const Team* enemy) const {
  Json battle = battle_;
  battle.set("party", enemy != nullptr ? as_rival(side_of(party), "attacker.") : side_of(party));
  if (enemy != nullptr) battle.set("enemy", as_rival(side_of(*enemy), "defender."));
  Faults faults;
  return require_battle(read_request(Input{battle, faults}, rules_), faults, [&] {
    std::string names;
    for (const std::size_t place : party) names.append(names.empty() ? "the team " : ", ").append(quote(id(place)));
    return names;
  });
}

Candidate Pool::candidate(std::function<Team(std::int64_t)> team, bool differs_by_run,
                          std::uint64_t rivals_seed) const {
  const auto battle = [this, team = std::move(team), rivals_seed](std::int64_t run) {
    const Team own = team(run);
    if (!meets_itself_) return battle_of(own, nullptr);
    const Team rival = team_of(shuffled(Dice{simulation::run_seed(rivals_seed, run)}, team_size_));
    return run % 2 == 0 ? battle_of(own, &rival) : battle_of(rival, &own);
  };
  return {.battle = battle, .differs_by_run = differs_by_run || meets_itself_, .swaps_sides = meets_itself_};
}

}  // namespace riposte::study
