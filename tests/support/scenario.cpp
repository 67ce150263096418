#include "tests/support/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "resolver/read/request_reader.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kStockRules = R"({
  "format": 1,
  "battle": {"max_rounds": 1},
  "skills": {"hit": {"basic": true, "actions": [{"action": "damage", "amount": 10}]}},
  "buffs": {
    "mark": {},
    "stun": {"states": ["stun"]},
    "silence": {"states": ["silence"]},
    "counter": {"triggers": [{"on": "cast", "source": "enemies", "target": "self",
                              "actions": [{"action": "cast", "skill": "hit", "to": "event.source"}]}]}}})";

/// Gives `object` the members of `defaults` that it lacks, down to `depth` levels.
void fill_gaps(Json& object, const Json& defaults, int depth) {
  for (const Json& member : defaults.children()) {
    Json* own = object.find_pointer(pointer_to("", member.key()));
    if (own == nullptr) {
      object.set(member.key(), member);
    } else if (depth > 1 && own->is_object()) {
      fill_gaps(*own, member, depth - 1);
    }
  }
}

void set_list(Json& object, std::string_view key, const Lines& items) {
  if (items.empty()) return;
  Json& list = object.set(key, Json::array());
  for (const std::string& item : items) list.push_back(Json::string(item));
}

bool is_among(const Json& event, Words types) { return std::ranges::count(types, event.at("type").text()) > 0; }

std::string unit_value(const Json& units, std::string_view id, std::string_view path) {
  for (const Json& unit : units.children()) {
    if (unit.at("id").text() == id) return text_at(unit, path);
  }
  throw std::out_of_range(fmt::format("no unit is called {}", id));
}

}  // namespace

Scenario::Scenario(std::string_view ruleset)
    : request_(Json::parse(R"({"seed": 1, "party": {"units": []}, "enemy": {"units": []}})")) {
  fill_gaps(request_.set("ruleset", Json::parse(ruleset)), Json::parse(kStockRules), 2);
}

Scenario& Scenario::add(std::string_view side, std::string_view id, const Fighter& fighter) {
  Json unit = Json::parse(fighter.more);
  unit.set("id", Json::string(id));
  if (fighter.hp) unit.set("hp", Json::number(*fighter.hp));
  set_list(unit, "skills", fighter.skills);
  set_list(unit, "passives", fighter.passives);
  set_list(unit, "buffs", fighter.buffs);

  Json defaults = Json::object();
  Json& attributes = defaults.set("attributes", Json::object());
  if (unit.find("template") == nullptr) {
    attributes.set("max_hp", Json::number(std::max<std::int64_t>(fighter.hp.value_or(0), 100)));
    attributes.set("speed", Json::number(10));
  }
  if (fighter.speed) attributes.set("speed", Json::number(*fighter.speed));
  fill_gaps(unit, defaults, 2);

  request_.find_pointer(fmt::format("/{}/units", side))->push_back(std::move(unit));
  result_.reset();
  return *this;
}

Scenario& Scenario::set(std::string_view pointer, std::string_view json) {
  if (Json* present = request_.find_pointer(pointer)) {
    present->assign(Json::parse(json));
  } else {
    const std::string_view parent = pointer.substr(0, pointer.rfind('/'));
    if (request_.find_pointer(parent) == nullptr) set(parent, "{}");
    request_.find_pointer(parent)->set(pointer.substr(parent.size() + 1), Json::parse(json));
  }
  result_.reset();
  return *this;
}

const Json& Scenario::result() const {
  if (!result_) result_ = play(request_, whole_at(request_, "seed"));
  return *result_;
}

Lines Scenario::log() const {
  Lines lines;
  for (const Json& event : result().at("events").children()) {
    const bool routine =
        is_among(event, {"battle_start", "battle_end", "round_start", "round_end", "turn_start", "turn_end"});
    if (!routine && text_at(event, "reason") != "no_usable_skill") lines.push_back(sentence(event));
  }
  return lines;
}

Lines Scenario::log(Words types) const {
  Lines lines;
  for (const Json& event : result().at("events").children()) {
    if (is_among(event, types)) lines.push_back(sentence(event));
  }
  return lines;
}

Lines Scenario::fields(std::string_view type, Words paths) const {
  Lines lines;
  for (const Json& event : result().at("events").children()) {
    if (!is_among(event, {type})) continue;
    std::string& line = lines.emplace_back();
    for (const std::string_view path : paths) line.append(line.empty() ? "" : " ").append(text_at(event, path));
  }
  return lines;
}

Lines Scenario::causes(Words types) const {
  Lines lines;
  const auto events = result().at("events").children();
  for (const Json& event : events) {
    if (!is_among(event, types)) continue;
    lines.push_back(sentence(event) + " <- " + sentence(events[whole_at(event, "cause")]));
  }
  return lines;
}

std::string Scenario::ending() const {
  return fmt::format("{} by {} in round {}", text_at(result(), "outcome"), text_at(result(), "reason"),
                     text_at(result(), "rounds"));
}

std::string Scenario::at_start(std::string_view unit, std::string_view path) const {
  return unit_value(result().at("events").children().front().at("units"), unit, path);
}

std::string Scenario::at_end(std::string_view unit, std::string_view path) const {
  return unit_value(result().at("units"), unit, path);
}

std::string Scenario::refusal() const {
  try {
    read_request(request_);
    return "";
  } catch (const InvalidInput& refused) {
    return refused.what();
  }
}

bool Mentions::operator==(const std::string& text) const {
  return std::ranges::all_of(parts, [&](const std::string& part) { return text.find(part) != std::string::npos; });
}

std::ostream& operator<<(std::ostream& out, const Mentions& mentions) {
  out << "text that mentions";
  for (const std::string& part : mentions.parts) out << " \"" << part << '"';
  return out;
}

Scenario damage_by(std::string_view formula, std::string_view ruleset) {
  Scenario fight{ruleset};
  fight.set("/ruleset/skills/probe/actions",
            fmt::format(R"([{{"action": "damage", "amount": {}}}])", Json::string(formula).dump()));
  fight.party("a", {.skills = {"probe"}}).enemy("b");
  return fight;
}

std::string value_of(std::string_view formula) {
  const Scenario fight = damage_by(formula);
  return fight.damage("breakdown/0/amount").at(0) + (fight.log({"warning"}).empty() ? "" : " with a warning");
}

std::string repeated(std::string_view text, int times) {
  std::string whole;
  for (int i = 0; i < times; ++i) whole += text;
  return whole;
}

}  // namespace riposte::test
