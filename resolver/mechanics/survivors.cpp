#include "resolver/mechanics/survivors.hpp"

#include <limits>

#include "resolver/json/json.hpp"
#include "resolver/mechanics/forms.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

Json json_of(Fixed value) { return Json::parse(value.text()); }

bool is_carried(const Instance& held, UnitId id) {
  return held.buff->carries_over && !held.passive && held.bearer == id;
}

Json as_starting_buff(Battle& battle, const Instance& held) {
  battle.spend_work(work::of(4 + held.buff->values.names.size(), 2 * work::kEntry));
  constexpr auto kParts = std::to_array<std::string_view>({"turns", "rounds", "uses"});
  Json buff = Json::object();
  buff.set("buff", Json::string(battle.rules->symbols.text(held.buff->id)));
  if (held.stacks > 1) buff.set("stacks", Json::number(held.stacks));
  if (held.buff->shield) buff.set("shield", json_of(held.shield));
  Json duration = Json::object();
  for (std::size_t i = 0; i < kParts.size(); ++i) {
    if (held.left.*kDurationParts[i] > 0) duration.set(kParts[i], Json::number(held.left.*kDurationParts[i]));
  }
  if (!duration.children().empty()) buff.set("duration", std::move(duration));
  Json values = Json::object();
  for (std::size_t i = 0; i < held.buff->values.names.size(); ++i)
    values.set(held.buff->values.names.names()[i], json_of(battle.cells[held.cells + i]));
  if (!values.children().empty()) buff.set("values", std::move(values));
  return buff;
}

/// The skills with charges that a survivor would start the next battle with, if it had spent none.
std::vector<KnownSkill> stock_of(Battle& battle, UnitId id) {
  std::vector<KnownSkill> stock = battle.extras_of(id).stock;
  for (const auto& [buff, instance] : battle.units[id].buffs) {
    for (const SkillEntry& entry : buff->skills) {
      battle.spend_work(1 + work::of_scan(stock.size()));
      if (!is_carried(battle.instances[instance], id) || std::ranges::count(stock, entry.skill, &KnownSkill::skill) > 0)
        continue;
      if (const std::int32_t given = charges_given(battle, id, entry); given != KnownSkill::kUnlimited)
        stock.push_back({.skill = entry.skill, .charges = given, .origin = KnownSkill::Origin::kBuff});
    }
  }
  return stock;
}

/// Takes spent charges from the entry for their skill in the unit's own `skills`. Gives those that it does not cover.
std::int32_t spend_from_entry(Battle& battle, UnitId id, Json& unit, const Skill* skill, std::int32_t spent) {
  const UnitSpec& spec = *battle.units[id].spec;
  const auto entry = std::ranges::find(spec.skills, skill, &SkillEntry::skill);
  Json* const posted = unit.find_pointer("/skills/" + std::to_string(entry - spec.skills.begin()));
  if (posted == nullptr || spent == 0) return spent;
  if (!posted->is_object()) {
    Json written_out = Json::object();
    written_out.set("skill", *posted);
    posted->assign(std::move(written_out));
  }
  const std::int32_t given = charges_given(battle, id, *entry);
  const std::int32_t taken = std::min(spent, given);
  posted->set("charges", Json::number(std::min(given - taken, limits::kCount)));
  return spent - taken;
}

void set_charges(Battle& battle, UnitId id, Json& json) {
  Unit& unit = battle.units[id];
  Json spent_elsewhere = Json::object();
  const std::vector<KnownSkill> stock = stock_of(battle, id);
  // What it spent before stays spent through a battle in which it never had the skill.
  for (const auto& [skill, spent] : battle.setup->entrants[index_of(id)].charges_spent) {
    battle.spend_work(work::kEntry + work::of(stock.size() + spent_elsewhere.children().size()));
    if (spent > 0 && std::ranges::count(stock, skill, &KnownSkill::skill) == 0)
      spent_elsewhere.set(battle.rules->symbols.text(skill->id), Json::number(spent));
  }
  for (const KnownSkill& given : stock) {
    battle.spend_work(work::kEntry + work::of(unit.skills.size() + unit.spec->skills.size()));
    const KnownSkill* now = find_skill(unit, given.skill->id);
    if (now == nullptr || now->charges == KnownSkill::kUnlimited) now = find_former_skill(battle, id, given.skill);
    if (now == nullptr) continue;
    std::int32_t spent = given.charges - now->charges;
    if (given.origin != KnownSkill::Origin::kBuff) spent = spend_from_entry(battle, id, json, given.skill, spent);
    if (spent > 0) spent_elsewhere.set(battle.rules->symbols.text(given.skill->id), Json::number(spent));
  }
  json.erase("charges_spent");
  if (!spent_elsewhere.children().empty()) json.set("charges_spent", std::move(spent_elsewhere));
}

Json as_entrant(Battle& battle, const Survivor& survivor) {
  const Ruleset& rules = *battle.rules;
  const Unit& unit = battle.units[survivor.unit];
  Json json = Json::parse(battle.setup->entrants[index_of(survivor.unit)].posted);
  for (const std::string_view key : {"at", "patrol", "bench"}) json.erase(key);
  if (unit.is_pet() && unit.place != Place::kField) json.set("bench", Json::boolean(true));
  json.set("level", Json::number(survivor.level));
  json.set("xp", json_of(survivor.xp));
  json.set("hp", json_of(unit.hp.value));
  battle.spend_work(work::of(rules.resources.size(), 2 * work::kEntry));
  Json& resources = json.set("resources", Json::object());
  for (std::size_t i = 0; i < rules.resources.size(); ++i) {
    if (!rules.resources[i].shared)
      resources.set(rules.symbols.text(rules.resources[i].id),
                    json_of(battle.resource(survivor.unit, static_cast<ResourceId>(i)).value));
  }
  Json& buffs = json.set("buffs", Json::array());
  for (const auto& [buff, instance] : unit.buffs) {
    const Instance& held = battle.instances[instance];
    if (is_carried(held, survivor.unit)) buffs.push_back(as_starting_buff(battle, held));
  }
  if (!battle.revision().survivors_refill_charges) set_charges(battle, survivor.unit, json);
  return json;
}

void end_forms(Battle& battle, std::span<const Survivor> survivors) {
  battle.bounds.last_seq = std::numeric_limits<Seq>::max();
  // The battle may have been cut short in the middle of a change.
  battle.caps_held = 0;
  for (const Survivor& survivor : survivors) {
    Context context = Context::of(survivor.unit);
    context[Who::kTarget] = survivor.unit;
    transform(battle, context, nullptr);
  }
}

}  // namespace

void write_survivors(JsonWriter& out, const Battle& battle, std::span<const Survivor> survivors) {
  // The battle's own log and units stay as it ended.
  Battle after;
  after.fork_from(battle);
  const DryRun dry_run{after};
  if (!battle.revision().survivors_keep_a_forms_hp) end_forms(after, survivors);
  out.begin_array();
  for (const Survivor& survivor : survivors) out.value(as_entrant(after, survivor));
  out.end_array();
}

}  // namespace riposte
