#include "service/battles/death_recap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "resolver/core/text.hpp"
#include "resolver/log/event_types.hpp"
#include "resolver/log/result_writer.hpp"
#include "service/base/problem.hpp"
#include "service/battles/log_queries.hpp"

namespace riposte {
namespace {

constexpr std::size_t kLastChanges = 10;

/// The damage that one unit did with one skill or buff.
struct Harm {
  UnitId source = UnitId::kNone;
  Symbol skill = Symbol::kNone;
  Symbol buff = Symbol::kNone;
  std::int64_t hits = 0;
  Fixed amount;
  Fixed absorbed;
  Fixed largest;
};

/// A unit's life, from its arrival or its last revival, as the log tells it.
struct LastLife {
  Seq since = 0;
  Fixed starting_hp;
  Fixed max_hp;
  Fixed healing;
  Fixed paid;
  std::map<std::tuple<UnitId, Symbol, Symbol>, Harm> harms;
  /// The events that give its HP.
  std::vector<Seq> changes;
  /// Only which they are, and their stacks. By instance, so oldest first.
  std::map<InstanceId, BuffView> buffs;
};

void begin_life(LastLife& life, Seq seq, Fixed hp) {
  life = {.since = seq, .starting_hp = hp, .max_hp = life.max_hp, .buffs = std::move(life.buffs)};
}

void take_hit(LastLife& life, const Event& event) {
  Harm& harm = life.harms
                   .try_emplace({event.source, event.skill(), event.buff()},
                                Harm{.source = event.source, .skill = event.skill(), .buff = event.buff()})
                   .first->second;
  ++harm.hits;
  harm.amount += event.amount();
  harm.absorbed += event.numbers[Event::kAbsorbed];
  harm.largest = std::max(harm.largest, event.amount());
}

/// `event` has the unit as its target.
void undergo(LastLife& life, Seq seq, const Event& event) {
  const EventSpec& spec = spec_of(event.type);
  const auto instance = static_cast<InstanceId>(event.numbers[Event::kInstance].whole());
  switch (event.type) {
    case EventType::kDamage: take_hit(life, event); break;
    case EventType::kHeal: life.healing += event.amount(); break;
    case EventType::kHpPaid: life.paid += event.amount(); break;
    case EventType::kRevive: begin_life(life, seq, event.numbers[Event::kValue]); break;
    case EventType::kMaxHpChanged: life.max_hp = event.numbers[Event::kMax]; break;
    case EventType::kBuffRemoved: life.buffs.erase(instance); break;
    default:
      if (spec.find("stacks") == nullptr) break;
      life.buffs[instance] = {event.buff(), instance, static_cast<std::int32_t>(event.numbers[Event::kStacks].whole())};
  }
  if (spec.find("hp") != nullptr) life.changes.push_back(seq);
}

LastLife life_until(const Log& log, UnitId unit, Seq death) {
  LastLife life;
  bool has_arrived = false;
  for (Seq seq = 0; seq < death; ++seq) {
    const Event& event = log.events[seq];
    if (event.target == unit) undergo(life, seq, event);
    if (!spec_of(event.type).has(EventField::Kind::kViews)) continue;
    for (const UnitView& view : log.views_of(event)) {
      if (view.unit != unit) continue;
      if (!std::exchange(has_arrived, true)) begin_life(life, seq, view.hp);
      life.max_hp = view.max_hp;
      for (const BuffView& buff : view.buffs) life.buffs[buff.instance] = {buff.buff, buff.instance, buff.stacks};
    }
  }
  return life;
}

void write_harms(JsonWriter& out, const Log& log, const LastLife& life) {
  std::vector<Harm> harms;
  Fixed total;
  for (const auto& [key, harm] : life.harms) {
    harms.push_back(harm);
    total += harm.amount;
  }
  std::ranges::stable_sort(harms, std::greater{}, &Harm::amount);
  out.member("damage_taken", total).key("sources").begin_array();
  for (const Harm& harm : harms) {
    out.begin_object().member("source", log.unit_ids[harm.source]);
    if (harm.skill != Symbol::kNone) out.member("skill", log.names[harm.skill]);
    if (harm.buff != Symbol::kNone) out.member("buff", log.names[harm.buff]);
    out.member("hits", harm.hits).member("amount", harm.amount).member("absorbed", harm.absorbed);
    out.member("largest", harm.largest).end_object();
  }
  out.end_array();
}

Seq choose_death(const std::string& unit, const std::vector<Seq>& deaths, std::optional<std::int64_t> seq) {
  if (deaths.empty()) throw Problem(Problem::kNotFound, quote(unit) + " did not die in this battle");
  if (!seq) return deaths.back();
  if (std::ranges::count(deaths, *seq) > 0) return static_cast<Seq>(*seq);
  throw Problem(Problem::kNotFound,
                fmt::format("event {} is not a death of {}, whose last is event {}", *seq, quote(unit), deaths.back()));
}

}  // namespace

std::string death_recap(const Log& log, UnitId unit, std::optional<std::int64_t> seq) {
  std::vector<Seq> deaths;
  for (Seq each = 0; each < log.events.size(); ++each) {
    if (log.events[each].type == EventType::kDeath && log.events[each].target == unit) deaths.push_back(each);
  }
  const Seq death = choose_death(log.unit_ids[unit], deaths, seq);
  const Event& event = log.events[death];
  const LastLife life = life_until(log, unit, death);

  JsonWriter out;
  out.begin_object().member("unit", log.unit_ids[unit]).member("seq", death).member("round", event.round);
  out.member("killer", log.unit_ids[event.source]).key("deaths").begin_array();
  for (const Seq each : deaths) out.value(each);
  write_event(out.end_array().key("killing_blow"), log, event.cause);
  out.member("since", life.since).member("starting_hp", life.starting_hp).member("max_hp", life.max_hp);
  write_harms(out.member("healing_received", life.healing).member("hp_paid", life.paid), log, life);
  out.key("buffs").begin_array();
  for (const auto& [instance, buff] : life.buffs) write_buff(out, log, buff);
  const auto last = std::span{life.changes}.last(std::min(life.changes.size(), kLastChanges));
  write_listed_events(out.end_array().key("last_events"), log, last);
  write_sentences(out.key("text"), log, last);
  write_listed_events(out.key("why"), log, causes_of(log, death));
  return out.end_object().take();
}

}  // namespace riposte
