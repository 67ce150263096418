#include "resolver/scheduler/rerun.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "resolver/api/resolve.hpp"
#include "resolver/log/credit.hpp"
#include "resolver/scheduler/queue.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// By "ROW/skill or buff/NAME/what is counted", without the zeros.
struct Sums : std::map<std::string, std::int64_t> {
  void add(const std::string& key, std::int64_t amount) {
    // Sums of amounts may wrap, and then do so on both sides.
    if (amount != 0) (*this)[key] = static_cast<std::int64_t>(static_cast<std::uint64_t>((*this)[key]) + amount);
  }
  void add(const std::string& key, const simulation::Effects& effects) {
    add(key + "/damage", static_cast<std::int64_t>(effects.damage));
    add(key + "/healing", static_cast<std::int64_t>(effects.healing));
    add(key + "/kills", effects.kills);
  }
};

std::string row_of(const Setup& setup, std::size_t place, Side side, Symbol template_id) {
  return place < setup.entrants.size() ? setup.entrants[place].id
                                       : fmt::format("{} {}", name_of(side), setup.symbols.text(template_id));
}

Sums sums_of(const simulation::Statistics& statistics, const Setup& setup) {
  Sums sums;
  sums.add("turns", statistics.turns());
  std::size_t place = 0;
  for (const simulation::UnitTotals& unit : statistics.units()) {
    const std::string row = row_of(setup, place++, unit.side, unit.template_id);
    sums.add(row, unit.effects);
    sums.add(row + "/appearances", unit.appearances);
    sums.add(row + "/deaths", unit.deaths);
    sums.add(row + "/revivals", unit.revivals);
    sums.add(row + "/taken", static_cast<std::int64_t>(unit.damage_taken));
    for (const auto& [name, skill] : unit.skills) {
      const std::string key = row + "/skill/" + setup.symbols.text(name);
      sums.add(key, skill.effects);
      sums.add(key + "/casts", skill.casts);
      sums.add(key + "/misses", skill.misses);
    }
    for (const auto& [name, buff] : unit.buffs) {
      const std::string key = row + "/buff/" + setup.symbols.text(name);
      sums.add(key, buff.effects);
      sums.add(key + "/applied", buff.applied);
      sums.add(key + "/triggers", buff.triggers);
      sums.add(key + "/turns", buff.turns);
    }
  }
  return sums;
}

/// The same sums, read from a whole log.
class LogReader {
 public:
  LogReader(const Battle& battle, Sums& sums) : battle_(battle), sums_(sums) {}

  void read(const Event& event) {
    const auto instance = event.numbers[Event::kInstance].whole();
    switch (event.type) {
      case EventType::kTurnStart: return count_turn();
      case EventType::kCast: return sums_.add(skill(event) + "/casts", 1);
      case EventType::kMiss: return sums_.add(skill(event) + "/misses", 1);
      case EventType::kTrigger: return sums_.add(buff(event.source, event.buff()) + "/triggers", 1);
      case EventType::kRevive: return sums_.add(row(event.target) + "/revivals", 1);
      case EventType::kDeath: sums_.add(row(event.target) + "/deaths", 1); return credit(event);
      case EventType::kDamage: sums_.add(row(event.target) + "/taken", event.amount().micros); return credit(event);
      case EventType::kHeal: return credit(event);
      case EventType::kBuffAdded:
        held_.emplace(instance, buff(event.target, event.buff()));
        return sums_.add(buff(event.target, event.buff()) + "/applied", 1);
      case EventType::kBuffRemoved: held_.erase(instance); return;
      default:
        if (!spec_of(event.type).has(EventField::Kind::kViews)) return;
        for (std::uint32_t i = event.details.begin; i < event.details.end; ++i) meet(battle_.sink.views[i]);
    }
  }

 private:
  std::string text(Symbol name) const { return battle_.setup->symbols.text(name); }
  std::string row(UnitId id) const {
    return row_of(*battle_.setup, index_of(id), battle_.units[id].side, battle_.units[id].spec->id);
  }
  std::string skill(const Event& event) const { return row(event.source) + "/skill/" + text(event.skill()); }
  std::string buff(UnitId id, Symbol name) const { return row(id) + "/buff/" + text(name); }

  void count_turn() {
    sums_.add("turns", 1);
    std::set<std::string> counted;
    for (const auto& [instance, key] : held_) sums_.add(key + "/turns", counted.insert(key).second ? 1 : 0);
  }
  void meet(const UnitView& view) {
    sums_.add(row(view.unit) + "/appearances", met_.insert(view.unit).second ? 1 : 0);
    for (const BuffView& borne : view.buffs) held_.emplace(index_of(borne.instance), buff(view.unit, borne.buff));
  }
  void credit(const Event& event) {
    if (event.source == UnitId::kNone) return;
    const Credit earned = credit_for(event, battle_.revision(), [&](UnitId id) { return battle_.units[id].side; });
    const simulation::Effects effects{earned.damage.micros, earned.healing.micros, earned.kills};
    sums_.add(row(event.source), effects);
    if (event.skill() != Symbol::kNone) return sums_.add(skill(event), effects);
    if (event.buff() != Symbol::kNone) sums_.add(buff(event.source, event.buff()), effects);
  }

  const Battle& battle_;
  Sums& sums_;
  std::set<UnitId> met_;
  std::map<std::int64_t, std::string> held_;
};

/// Nearly any difference on the way shows in one of these.
std::string ending_of(Battle& battle) {
  std::string text = fmt::format(
      "{} after {} events and {} of work, with {} to roll next:", battle.setup->symbols.text(battle.outcome),
      battle.next_seq, battle.work_done(), battle.dice.next());
  for (const Unit& unit : battle.units) text += ' ' + unit.hp.value.text();
  for (const Fixed value : battle.variables) text += ' ' + value.text();
  return text;
}

/// Gives how many events the reruns did not write. Enough of them have their formulas specialised, at
/// first for a skill and then for its units.
std::size_t check_reruns_are_the_battles(const Json& document, int runs = 40) {
  constexpr std::size_t kEnoughEvents = 8'000;
  INFO(document.dump());
  const Request request = read_random(document);
  Rerunner rerunner{*request.setup};
  Sums from_logs;
  std::size_t events = 0;
  std::size_t written = 0;
  bool tells_units_apart = false;
  for (int seed = 0; seed < runs && events < kEnoughEvents; ++seed) {
    INFO("seed " << seed);
    Battle whole = new_battle(*request.setup, Dice{static_cast<std::uint64_t>(seed)});
    run(whole);
    Battle& rerun = rerunner.run(seed);
    REQUIRE(ending_of(rerun) == ending_of(whole));
    LogReader reader{whole, from_logs};
    for (const Event& event : whole.sink.events) reader.read(event);
    events += whole.sink.events.size();
    written += rerun.sink.events.size();
    const bool is_late = seed >= runs / 4 || events >= kEnoughEvents / 4;
    if (is_late && rerun.specialisations != nullptr && !std::exchange(tells_units_apart, true))
      rerun.specialisations->tell_units_apart();
  }
  for (const auto& [key, sum] : sums_of(rerunner.statistics(), *request.setup)) {
    INFO(key);
    REQUIRE(sum == from_logs[key]);
    from_logs.erase(key);
  }
  REQUIRE(from_logs.empty());
  return events - written;
}

TEST_CASE("reruns are the same battles, and their statistics are the sums over the whole logs") {
  std::size_t left_out = 0;
  for (int seed = 0; seed < battles_to_try() / 3; ++seed)
    left_out += check_reruns_are_the_battles(random_request(seed));
  CHECK(left_out > 0);
}

TEST_CASE("formulas that read places in the log get the same numbers in a rerun") {
  const std::string formula = GENERATE("event.seq", "event.cause", "sum(enemies.dead, each.died_at)");
  Scenario fight{R"({"buffs": {"echo": {"triggers": [{"on": "turn_start", "source": "self", "actions": [
    {"action": "damage", "to": "self", "amount": ")" +
                 formula + R"("}]}]}}})"};
  fight.rounds(5).party("a", {.hp = 900, .skills = {"hit"}, .passives = {"echo"}}).enemy("x", {.hp = 20}).enemy("y");
  check_reruns_are_the_battles(fight.request(), 2);
}

TEST_CASE("a trigger reads the stages of a damage in a rerun too") {
  Scenario fight{R"json({
    "damage_types": {"wild": [{"name": "lucky", "if": "chance(50%)", "amount": "amount + 1"}]},
    "skills": {"swing": {"actions": [{"action": "damage", "type": "wild", "amount": 1}]}},
    "buffs": {"spite": {"triggers": [{"on": "damage", "target": "self", "if": "event.stage.lucky", "actions": [
      {"action": "damage", "to": "event.source", "amount": 1}]}]}}})json"};
  fight.rounds(20).party("a", {.skills = {"swing"}}).enemy("x", {.passives = {"spite"}});
  check_reruns_are_the_battles(fight.request());
}

TEST_CASE("what had been fixed for many runs is read again once it changes") {
  const std::string change = GENERATE(R"({"action": "add_buff", "buff": "strong", "to": "self"})",
                                      R"({"action": "add_buff", "buff": "fiery", "to": "self"})",
                                      R"({"action": "transform", "template": "giant", "to": "self"})");
  Scenario fight{R"json({
    "attributes": {"strength": {"default": 1}, "attack": {"derived": "self.strength * 2"}},
    "skills": {"swing": {"actions": [
      {"action": "damage", "amount": "self.attack + self.level + 5 * has_tag(self, 'fire')"},
      {"action": "if", "condition": "chance(1%)", "then": [)json" +
                 change + R"json(]}]}},
    "buffs": {"strong": {"modifiers": [{"attribute": "strength", "add": 3}]}},
    "templates": {"giant": {"tags": ["fire"], "attributes": {"max_hp": 100, "strength": 9}, "skills": ["swing"]}}})json"};
  if (change.find("fiery") != std::string::npos) fight.set("/ruleset/buffs/fiery", R"({"gives_tags": ["fire"]})");
  fight.rounds(20).party("a", {.skills = {"swing"}}).enemy("x", {.hp = 9000});
  check_reruns_are_the_battles(fight.request());
}

TEST_CASE("a specialised formula still warns at every run") {
  Scenario fight{R"json({"attributes": {"luck": {}},
    "skills": {"gamble": {"actions": [{"action": "damage", "amount": "self.level + 1 / self.luck"}]}}})json"};
  fight.rounds(40).party("a", {.skills = {"gamble"}}).enemy("x");
  REQUIRE(fight.log({"warning"}).size() == 40);
  check_reruns_are_the_battles(fight.request(), 2);
}

TEST_CASE("the events that a rerun leaves out count against the limit") {
  Scenario crowd;
  for (int i = 0; i < 50; ++i) crowd.party("a" + std::to_string(i)).enemy("b" + std::to_string(i));
  REQUIRE(resolve(read_request(crowd.rounds(1000).request()), 1).reason == "work_limit");
  CHECK(check_reruns_are_the_battles(crowd.request(), 1) > 0);
}

}  // namespace
}  // namespace riposte::test
