#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "resolver/core/revision.hpp"
#include "tests/support/battle_json.hpp"

namespace riposte::test {

/// Follows a battle as a client would, from its events alone, with no ruleset and no engine.
/// It throws std::runtime_error at an event that contradicts what came before, or whose type it does not know.
class LogReader {
 public:
  struct Buff {
    std::string id;
    std::int64_t stacks = 1;
    std::int64_t shield = 0;
    bool passive = false;
  };

  /// Its number is 0 if it lies where a side's view does not show it.
  struct Card {
    std::int64_t number = 0;
    std::string skill;
    std::int64_t rank = 1;
    std::map<std::string, std::string> fields;
  };

  struct Unit {
    std::string side;
    /// `bench`, `gone`, or `-` on the field.
    std::string place;
    /// `[x,y]`, or `-` with no cell.
    std::string at;
    std::int64_t row = 0;
    std::int64_t slot = 0;
    bool alive = false;
    std::int64_t hp = 0;
    std::int64_t max_hp = 0;
    std::map<std::string, std::int64_t> resources;
    std::map<std::string, std::int64_t> resource_max;
    std::map<std::string, std::int64_t> variables;
    std::set<std::string> skills;
    /// By instance, which is oldest first.
    std::map<std::int64_t, Buff> buffs;
    /// Each from its top.
    std::map<std::string, std::vector<Card>> piles;
    std::int64_t damage_dealt = 0;
    std::int64_t damage_taken = 0;
    std::int64_t healing_done = 0;
    std::int64_t kills = 0;
  };

  /// What a client knows of its own game, and a log does not say.
  struct Game {
    int engine = kEngineRevision;
    bool has_lines = false;
    bool deaths_wait = false;
    bool passes_shields = false;
    bool fallen_declare = false;
  };

  static Game game_of(const Json& request);

  explicit LogReader(const Game& game) : game_(game) {}

  void read(const Json& event);
  const std::map<std::string, Unit>& units() const { return units_; }

  /// A unit as `battle_start` or a result shows it.
  static Unit unit_from(const Json& shown);
  /// All that the log tells of a unit, for comparing.
  static std::string describe(const Unit& unit);
  static std::string describe(const Card& card);

  /// The pile of this unit that a card lies in, or `-`, and the card.
  std::pair<std::string, Card*> find_card(const std::string& holder, std::int64_t number);

 private:
  bool earns_credit(const Json& event);
  Unit& unit(const Json& event, std::string_view role) { return units_.at(event.at(role).text()); }
  Unit& living(const Json& event, std::string_view role);
  /// The units that share what the event changes: its target, or those that it `covers`.
  std::vector<Unit*> covered(const Json& event);

  void check_between_steps(const Json& event) const;

  void start(const Json& event);
  void act(const Json& event);
  void declare(const Json& event);
  void damage(const Json& event);
  void death(const Json& event);
  void heal(const Json& event);
  void revive(const Json& event);
  void resource(const Json& event);
  void max_hp_changed(const Json& event);
  void resource_max_changed(const Json& event);
  void buff_added(const Json& event);
  void buff_removed(const Json& event);
  void buff_changed(const Json& event);
  void cast(const Json& event);
  void hp_paid(const Json& event);
  void variable(const Json& event);
  void enter(const Json& event);
  void leave(const Json& event);
  void reposition(const Json& event);
  void undertake(const Json& event);
  void move(const Json& event);
  void summon(const Json& event);
  void transform(const Json& event);
  void skill_gained(const Json& event);
  void skill_lost(const Json& event);
  void skill_changed(const Json& event);
  void card_arrived(const Json& event);
  void card_changed(const Json& event);
  void shuffle(const Json& event);

  std::map<std::string, Unit> units_;
  /// By number, each card as it was when it last left a pile.
  std::map<std::int64_t, Card> loose_cards_;
  /// The unit whose `death` must be the next event.
  std::string fallen_;
  /// The `seq` of each event that lets a unit choose a skill.
  std::set<std::int64_t> chances_to_act_;
  /// By unit, the skill that it last wound up or channelled, which lands even if it is lost meanwhile.
  std::map<std::string, std::string> undertaken_;
  Game game_;
};

/// Throws unless the events of a battle, or of a view of it, lead to its `units`.
void check_the_log_tells_all(const Json& battle, const LogReader::Game& game = {});

}  // namespace riposte::test
