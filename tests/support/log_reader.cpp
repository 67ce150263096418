#include "tests/support/log_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace riposte::test {
namespace {

void expect(bool holds, std::string_view rule, const Json& event) {
  if (!holds) throw std::runtime_error(fmt::format("broken: {}, at {}", rule, event.dump()));
}

std::int64_t whole_or_zero(const Json& json, std::string_view key) {
  return json.find(key) == nullptr ? 0 : whole_at(json, key);
}

std::map<std::string, std::int64_t> numbers_in(const Json* object) {
  std::map<std::string, std::int64_t> numbers;
  if (object == nullptr) return numbers;
  for (const Json& member : object->children()) numbers[member.key()] = whole_at(*object, member.key());
  return numbers;
}

LogReader::Buff buff_from(const Json& shown) {
  return {.id = shown.at("buff").text(),
          .stacks = whole_at(shown, "stacks"),
          .shield = whole_or_zero(shown, "shield"),
          .passive = text_at(shown, "passive") == "true"};
}

LogReader::Card card_from(const Json& shown) {
  LogReader::Card card{.number = whole_at(shown, "card"),
                       .skill = text_at(shown, "skill"),
                       .rank = std::max<std::int64_t>(whole_or_zero(shown, "rank"), 1)};
  if (const Json* fields = shown.find("fields")) {
    for (const Json& field : fields->children()) card.fields[field.key()] = field.text();
  }
  return card;
}

std::string describe_piles(const LogReader::Unit& unit) {
  std::string text;
  for (const auto& [pile, cards] : unit.piles) {
    for (const LogReader::Card& card : cards) text += fmt::format(", {} in {}", LogReader::describe(card), pile);
  }
  return text;
}

}  // namespace

LogReader::Game LogReader::game_of(const Json& request) {
  return {.engine = request.find("engine") != nullptr ? static_cast<int>(whole_at(request, "engine")) : kEngineRevision,
          .has_lines = request.find_pointer("/ruleset/battle/lines") != nullptr,
          .deaths_wait = request.find_pointer("/ruleset/battle/death_check") != nullptr,
          .passes_shields = request.dump().find("ignores_shields") != std::string::npos,
          .fallen_declare = request.find_pointer("/ruleset/battle/order/with_fallen") != nullptr};
}

LogReader::Unit LogReader::unit_from(const Json& shown) {
  Unit unit{.side = shown.at("side").text(),
            .place = text_at(shown, "place"),
            .at = text_at(shown, "at"),
            .row = whole_or_zero(shown, "row"),
            .slot = whole_or_zero(shown, "slot"),
            .alive = whole_at(shown, "hp") > 0,
            .hp = whole_at(shown, "hp"),
            .max_hp = whole_at(shown, "max_hp"),
            .resources = numbers_in(shown.find("resources")),
            .resource_max = numbers_in(shown.find("resource_max")),
            .variables = numbers_in(shown.find("variables")),
            .damage_dealt = whole_or_zero(shown, "damage_dealt"),
            .damage_taken = whole_or_zero(shown, "damage_taken"),
            .healing_done = whole_or_zero(shown, "healing_done"),
            .kills = whole_or_zero(shown, "kills")};
  for (const Json& buff : shown.at("buffs").children()) unit.buffs[whole_at(buff, "instance")] = buff_from(buff);
  if (const Json* skills = shown.find("skills")) {
    for (const Json& skill : skills->children()) unit.skills.insert(skill.text());
  }
  if (const Json* cards = shown.find("cards")) {
    for (const Json& card : cards->children()) unit.piles[text_at(card, "pile")].push_back(card_from(card));
  }
  for (const auto& [pile, count] : numbers_in(shown.find("hidden_cards"))) unit.piles[pile].resize(count);
  return unit;
}

std::string LogReader::describe(const Unit& unit) {
  std::string text = fmt::format("{}, {}/{} HP, dealt {}, took {}, healed {}, killed {}", unit.side, unit.hp,
                                 unit.max_hp, unit.damage_dealt, unit.damage_taken, unit.healing_done, unit.kills);
  text += ", place " + unit.place + ", at " + unit.at;
  for (const auto& [name, value] : unit.variables) text += fmt::format(", {} {}", name, value);
  for (const auto& [name, value] : unit.resources) text += fmt::format(", {} {}", name, value);
  for (const auto& [instance, buff] : unit.buffs) {
    text += fmt::format(", {} #{} x{} shield {}{}", buff.id, instance, buff.stacks, buff.shield,
                        buff.passive ? " passive" : "");
  }
  return text + describe_piles(unit);
}

std::string LogReader::describe(const Card& card) {
  std::string text = fmt::format("{} #{} of rank {}", card.skill, card.number, card.rank);
  for (const auto& [field, value] : card.fields) text += fmt::format(" {}={}", field, value);
  return text;
}

void LogReader::read(const Json& event) {
  // A null handler is for a type that changes nothing that a client draws.
  static const std::map<std::string_view, void (LogReader::*)(const Json&)> kHandlers{
      {"battle_start", &LogReader::start},
      {"battle_end", nullptr},
      {"round_start", nullptr},
      {"round_end", nullptr},
      {"turn_start", &LogReader::act},
      {"turn_end", &LogReader::act},
      {"skip", &LogReader::act},
      {"cast", &LogReader::cast},
      {"fizzle", nullptr},
      {"miss", nullptr},
      {"damage", &LogReader::damage},
      {"death", &LogReader::death},
      {"heal", &LogReader::heal},
      {"revive", &LogReader::revive},
      {"resource", &LogReader::resource},
      {"max_hp_changed", &LogReader::max_hp_changed},
      {"resource_max_changed", &LogReader::resource_max_changed},
      {"buff_added", &LogReader::buff_added},
      {"buff_removed", &LogReader::buff_removed},
      {"trigger", nullptr},
      {"chain_cut", nullptr},
      {"warning", nullptr},
      {"extra_turn", nullptr},
      {"turn_shifted", nullptr},
      {"reposition", &LogReader::reposition},
      {"redirect", nullptr},
      {"declare", &LogReader::declare},
      {"cut_in", &LogReader::act},
      {"buff_changed", &LogReader::buff_changed},
      {"hp_paid", &LogReader::hp_paid},
      {"variable", &LogReader::variable},
      {"enter", &LogReader::enter},
      {"leave", &LogReader::leave},
      {"summon", &LogReader::summon},
      {"transform", &LogReader::transform},
      {"skill_gained", &LogReader::skill_gained},
      {"skill_lost", &LogReader::skill_lost},
      {"skill_changed", &LogReader::skill_changed},
      {"windup", &LogReader::undertake},
      {"channel", &LogReader::undertake},
      {"decision", &LogReader::act},
      {"move", &LogReader::move},
      {"spawn", &LogReader::summon},
      {"interrupt", nullptr},
      {"collide", nullptr},
      {"zone_added", nullptr},
      {"zone_removed", nullptr},
      {"projectile", nullptr},
      {"projectile_moved", nullptr},
      {"impact", nullptr},
      {"projectile_ended", nullptr},
      {"threat", nullptr},
      {"wave_start", nullptr},
      {"cue", nullptr},
      {"intent", &LogReader::act},
      {"next_order", nullptr},
      {"chosen", nullptr},
      {"card_created", &LogReader::card_arrived},
      {"card_moved", &LogReader::card_arrived},
      {"card_changed", &LogReader::card_changed},
      {"shuffle", &LogReader::shuffle},
  };
  const auto handler = kHandlers.find(event.at("type").text());
  expect(handler != kHandlers.end(), "the reader knows every type", event);
  expect(fallen_.empty() || handler->first == "death", "a death follows at once", event);
  if (handler->first == "turn_start" || handler->first == "round_start") check_between_steps(event);
  if (handler->second != nullptr) (this->*handler->second)(event);

  for (const auto& [id, unit] : units_) {
    expect(unit.hp >= 0 && unit.hp <= unit.max_hp && unit.max_hp >= 1, "HP stays in range", event);
    for (const auto& [name, value] : unit.resources) {
      expect(value >= 0 && value <= unit.resource_max.at(name), "a resource stays in range", event);
    }
  }
}

void LogReader::check_between_steps(const Json& event) const {
  std::map<std::pair<std::string, std::int64_t>, std::multiset<std::int64_t>> lines;
  for (const auto& [id, unit] : units_) {
    expect(unit.alive == (unit.hp > 0), "no death waits past its step", event);
    if (game_.has_lines && unit.alive && unit.place == "-") lines[{unit.side, unit.row}].insert(unit.slot);
  }
  for (const auto& [line, slots] : lines) {
    std::int64_t next = 1;
    for (const std::int64_t slot : slots) expect(slot == next++, "a line has closed up", event);
  }
}

LogReader::Unit& LogReader::living(const Json& event, std::string_view role) {
  expect(unit(event, role).alive, "the dead neither act nor are touched", event);
  return unit(event, role);
}

bool LogReader::earns_credit(const Json& event) {
  return game_.engine == 1 || unit(event, "source").side != unit(event, "target").side;
}

std::vector<LogReader::Unit*> LogReader::covered(const Json& event) {
  const std::string covers = text_at(event, "covers");
  Unit& target = unit(event, "target");
  if (covers == "-") return {&target};
  std::vector<Unit*> found;
  for (auto& [id, other] : units_) {
    if (covers == "all" || (other.side == target.side) == (covers == "team")) found.push_back(&other);
  }
  return found;
}

void LogReader::start(const Json& event) {
  for (const Json& shown : event.at("units").children()) units_[shown.at("id").text()] = unit_from(shown);
}

void LogReader::declare(const Json& event) {
  if (!game_.fallen_declare) return act(event);
  expect(unit(event, "source").place == "-", "only units on the field declare", event);
}

void LogReader::act(const Json& event) {
  expect(living(event, "source").place == "-", "only units on the field act", event);
  chances_to_act_.insert(whole_at(event, "seq"));
}

void LogReader::cast(const Json& event) {
  if (!chances_to_act_.contains(whole_at(event, "cause"))) return;
  if (undertaken_[event.at("source").text()] == event.at("skill").text()) return;
  const Unit& caster = living(event, "source");
  const auto holds_it = [&](const auto& pile) {
    return std::ranges::any_of(pile.second, [&](const Card& card) {
      return card.number == 0 || (card.number == whole_at(event, "card") && card.skill == text_at(event, "skill"));
    });
  };
  expect(event.find("card") != nullptr ? std::ranges::any_of(caster.piles, holds_it)
                                       : caster.skills.contains(text_at(event, "skill")),
         "a unit chooses a skill that it knows, or a card that it holds", event);
}

void LogReader::damage(const Json& event) {
  Unit& target = living(event, "target");
  const std::int64_t amount = whole_at(event, "amount");
  std::int64_t absorbed = whole_at(event, "absorbed");
  std::int64_t shield_left = 0;
  for (auto& [instance, buff] : target.buffs) {
    const std::int64_t taken = std::min(absorbed, buff.shield);
    absorbed -= taken;
    shield_left += buff.shield -= taken;
    for (auto& [id, other] : units_) {
      if (other.buffs.contains(instance)) other.buffs.at(instance).shield = buff.shield;
    }
  }
  const bool has_passed = game_.passes_shields && whole_at(event, "absorbed") == 0;
  expect(absorbed == 0 && (amount == 0 || shield_left == 0 || has_passed), "shields absorb all that they can", event);

  target.hp -= amount;
  target.damage_taken += amount;
  if (earns_credit(event)) unit(event, "source").damage_dealt += amount;
  expect(amount >= 0 && target.hp == whole_at(event, "hp"), "damage is the HP really lost", event);
  expect(target.hp == 0 || whole_at(event, "overkill") == 0, "only a killing blow has overkill", event);
  if (target.hp == 0 && !game_.deaths_wait) fallen_ = event.at("target").text();
}

void LogReader::death(const Json& event) {
  Unit& target = living(event, "target");
  expect(target.hp == 0 && (game_.deaths_wait || event.at("target").text() == fallen_), "only a unit at 0 HP dies",
         event);
  target.alive = false;
  fallen_.clear();
  if (earns_credit(event)) ++unit(event, "source").kills;
}

void LogReader::heal(const Json& event) {
  Unit& target = living(event, "target");
  const std::int64_t amount = whole_at(event, "amount");
  target.hp += amount;
  unit(event, "source").healing_done += amount;
  expect(amount >= 0 && target.hp == whole_at(event, "hp"), "a heal is the HP really gained", event);
}

void LogReader::revive(const Json& event) {
  Unit& target = unit(event, "target");
  expect(!std::exchange(target.alive, true), "only the dead are revived", event);
  expect(target.place != "gone", "nothing reaches a unit that is gone", event);
  target.hp = whole_at(event, "amount");
  expect(target.hp >= 1 && target.hp == whole_at(event, "hp"), "the revived have the HP that they gained", event);
}

void LogReader::resource(const Json& event) {
  std::int64_t& value = living(event, "target").resources.at(event.at("resource").text());
  value += whole_at(event, "amount");
  expect(value == whole_at(event, "value"), "a resource's amount is the real change", event);
  for (Unit* sharer : covered(event)) sharer->resources.at(event.at("resource").text()) = value;
}

void LogReader::max_hp_changed(const Json& event) {
  Unit& target = unit(event, "target");
  target.max_hp = whole_at(event, "max_hp");
  target.hp = std::min(target.hp, target.max_hp);
  expect(target.hp == whole_at(event, "hp"), "a new maximum only clamps", event);
}

void LogReader::resource_max_changed(const Json& event) {
  Unit& target = unit(event, "target");
  const std::string& name = event.at("resource").text();
  target.resource_max.at(name) = whole_at(event, "max");
  target.resources.at(name) = std::min(target.resources.at(name), whole_at(event, "max"));
  expect(target.resources.at(name) == whole_at(event, "value"), "a new maximum only clamps", event);
}

void LogReader::buff_added(const Json& event) {
  // A dead unit that loses a form gets its own passives back.
  if (text_at(event, "passive") != "true") living(event, "target");
  for (Unit* bearer : covered(event)) bearer->buffs[whole_at(event, "instance")] = buff_from(event);
}

void LogReader::buff_changed(const Json& event) {
  for (Unit* bearer : covered(event)) {
    Buff& held = bearer->buffs.at(whole_at(event, "instance"));
    held.stacks = whole_at(event, "stacks");
    held.shield = whole_or_zero(event, "shield");
  }
}

void LogReader::buff_removed(const Json& event) {
  const auto& buffs = covered(event).front()->buffs;
  const auto held = buffs.find(whole_at(event, "instance"));
  expect(held != buffs.end() && held->second.id == event.at("buff").text(), "only a buff that is there leaves", event);
  const std::string& reason = event.at("reason").text();
  expect(!held->second.passive || (reason != "death" && reason != "removed"), "a passive is left alone", event);
  for (Unit* bearer : covered(event)) bearer->buffs.erase(whole_at(event, "instance"));
}

void LogReader::hp_paid(const Json& event) {
  Unit& payer = unit(event, "target");
  payer.hp -= whole_at(event, "amount");
  expect((payer.hp >= 1 || whole_at(event, "amount") == 0) && payer.hp == whole_at(event, "hp"),
         "a cost leaves at least 1 HP", event);
}

void LogReader::variable(const Json& event) {
  for (Unit* sharer : covered(event)) {
    std::int64_t& value = sharer->variables.at(event.at("variable").text());
    value += whole_at(event, "amount");
    expect(value == whole_at(event, "value"), "a variable's amount is the real change", event);
  }
}

void LogReader::enter(const Json& event) {
  Unit& newcomer = living(event, "source");
  newcomer.place = "-";
  newcomer.row = whole_at(event, "row");
  newcomer.slot = whole_at(event, "slot");
}

void LogReader::reposition(const Json& event) {
  Unit& mover = unit(event, "target");
  mover.row = whole_at(event, "row");
  mover.slot = whole_at(event, "slot");
}

void LogReader::leave(const Json& event) {
  Unit& leaver = unit(event, "source");
  expect(leaver.place != "gone", "a unit is gone only once", event);
  const std::string& reason = event.at("reason").text();
  leaver.place = reason == "switched" || reason == "replaced" ? "bench" : "gone";
}

void LogReader::undertake(const Json& event) {
  act(event);
  undertaken_[event.at("source").text()] = event.at("skill").text();
}

void LogReader::move(const Json& event) {
  const bool arrives = event.at("reason").text() == "place";
  Unit& mover = unit(event, "target");
  expect(arrives != (mover.alive && mover.place == "-"), "units on the field move, and others are placed", event);
  const auto path = event.at("path").children();
  expect(!path.empty() && std::ssize(path) == whole_at(event, "amount"), "a move's amount is its length", event);
  mover.at = path.back().dump();
}

void LogReader::summon(const Json& event) {
  expect(!units_.contains(event.at("target").text()), "a summon's id is new", event);
  start(event);
}

void LogReader::transform(const Json& event) {
  Unit& changed = unit(event, "target");
  const Unit shown = unit_from(event.at("units").children().front());
  expect(shown.skills == changed.skills, "every change of skills is logged", event);
  expect(describe_piles(shown) == describe_piles(changed), "a new form keeps its cards", event);
  expect((shown.hp > 0) == (changed.hp > 0), "a new form neither kills nor revives", event);
  changed.hp = shown.hp;
  changed.max_hp = shown.max_hp;
}

void LogReader::skill_gained(const Json& event) {
  expect(unit(event, "target").skills.insert(event.at("skill").text()).second, "only a new skill is gained", event);
}

void LogReader::skill_lost(const Json& event) {
  expect(unit(event, "target").skills.erase(event.at("skill").text()) == 1, "only a known skill is lost", event);
}

void LogReader::skill_changed(const Json& event) {
  expect(unit(event, "target").skills.contains(event.at("skill").text()), "only a known skill changes", event);
}

std::pair<std::string, LogReader::Card*> LogReader::find_card(const std::string& holder, std::int64_t number) {
  for (auto& [pile, cards] : units_.at(holder).piles) {
    const auto found = std::ranges::find(cards, number, &Card::number);
    if (found != cards.end()) return {pile, &*found};
  }
  return {"-", &loose_cards_[number]};
}

void LogReader::card_arrived(const Json& event) {
  const std::int64_t number = whole_or_zero(event, "card");
  auto& piles = unit(event, "target").piles;
  if (const Json* from = event.find("from")) {
    std::vector<Card>& pile = piles[from->text()];
    const auto found =
        std::ranges::find_if(pile, [&](const Card& card) { return card.number == number || card.number == 0; });
    expect(found != pile.end(), "a card leaves the pile that it lies in", event);
    if (found->number != 0) loose_cards_[number] = *found;
    pile.erase(found);
  }
  Card& card = loose_cards_[number];
  if (number != 0 && card.number == 0) card = card_from(event);
  expect(number == 0 || card.skill == text_at(event, "skill"), "a card keeps its skill", event);
  const Json* into = event.find("into");
  if (into == nullptr) return;
  std::vector<Card>& pile = piles[into->text()];
  const std::int64_t position = whole_or_zero(event, "position");
  expect(position <= std::ssize(pile) + 1, "a card comes to a place that its pile has", event);
  position == 0 ? pile.insert(pile.end(), Card{}) : pile.insert(pile.begin() + (position - 1), card);
}

void LogReader::card_changed(const Json& event) {
  Card& card = *find_card(text_at(event, "target"), whole_at(event, "card")).second;
  expect(card.skill == text_at(event, "skill"), "only a card that has been seen changes", event);
  card.rank = whole_at(event, "rank");
  if (const Json* field = event.find("field")) card.fields[field->text()] = text_at(event, "value");
}

void LogReader::shuffle(const Json& event) {
  auto& piles = unit(event, "target").piles;
  std::vector<Card> before = std::exchange(piles[text_at(event, "pile")], {});
  std::vector<Card>& from = piles[text_at(event, "from")];
  const std::int64_t taken = std::ssize(event.at("cards").children()) - std::ssize(before);
  expect(taken >= 0 && taken <= std::ssize(from), "a shuffle loses no card, and makes none", event);
  before.insert(before.end(), from.begin(), from.begin() + taken);
  from.erase(from.begin(), from.begin() + taken);
  for (const Card& card : before) loose_cards_[card.number] = card;
  for (const Json& shown : event.at("cards").children()) {
    const std::int64_t number = std::stoll(shown.text());
    expect(number == 0 || std::erase_if(before, [&](const Card& card) { return card.number == number; }) == 1,
           "a shuffle has each of its cards once", event);
    piles[text_at(event, "pile")].push_back(loose_cards_[number]);
  }
}

void check_the_log_tells_all(const Json& battle, const LogReader::Game& game) {
  LogReader reader{game};
  for (const Json& event : battle.at("events").children()) reader.read(event);
  expect(reader.units().size() == battle.at("units").children().size(), "the log has every unit", battle.at("units"));
  for (const Json& unit : battle.at("units").children()) {
    const std::string told = LogReader::describe(reader.units().at(unit.at("id").text()));
    expect(told == LogReader::describe(LogReader::unit_from(unit)), "the result has what the log tells: " + told, unit);
  }
}

}  // namespace riposte::test
