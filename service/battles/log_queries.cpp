#include "service/battles/log_queries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "resolver/log/event_types.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/text_log.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

std::vector<std::string_view> unit_names(const Log& log) { return {log.unit_ids.begin(), log.unit_ids.end()}; }

/// For each of `known`, whether it is wanted.
std::vector<bool> choose(std::span<const std::string> wanted, std::span<const std::string_view> known,
                         std::string_view kind, Faults& faults) {
  std::vector<bool> chosen(known.size(), wanted.empty());
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) {
      faults.add_unknown("", kind, name, known);
    } else {
      chosen[found - known.begin()] = true;
    }
  }
  return chosen;
}

bool involves(const Log& log, const Event& event, const std::vector<bool>& units) {
  const auto is_wanted = [&](UnitId unit) { return unit != UnitId::kNone && units[index_of(unit)]; };
  return is_wanted(event.source) || is_wanted(event.target) ||
         (event.type == EventType::kCast && std::ranges::any_of(log.details_of(event), is_wanted, &Detail::unit));
}

bool names_any(const Log& log, Symbol name, std::span<const std::string> wanted) {
  return wanted.empty() || (name != Symbol::kNone && std::ranges::count(wanted, log.names[name]) > 0);
}

}  // namespace

std::vector<Seq> find_events(const Log& log, const EventFilter& filter, std::int64_t after, std::int64_t limit) {
  std::vector<std::string_view> type_names;
  for (const EventSpec& spec : event_specs()) type_names.push_back(spec.name);
  Faults faults;
  const std::vector<bool> types = choose(filter.types, type_names, "event type", faults);
  const std::vector<bool> units = choose(filter.units, unit_names(log), "unit", faults);
  faults.throw_if_any();

  std::vector<Seq> found;
  const std::int64_t count = std::ssize(log.events);
  for (auto seq = std::clamp<std::int64_t>(after, -1, count) + 1; seq < count && std::ssize(found) < limit; ++seq) {
    const Event& event = log.events[seq];
    if (types[index_of(event.type)] && filter.round.value_or(event.round) == event.round &&
        (filter.units.empty() || involves(log, event, units)) && names_any(log, event.skill(), filter.skills) &&
        names_any(log, event.buff(), filter.buffs)) {
      found.push_back(static_cast<Seq>(seq));
    }
  }
  return found;
}

Seq require_seq(const Log& log, std::string_view text) {
  const std::int64_t seq = parse_integer(text).value_or(-1);
  if (seq >= 0 && seq < std::ssize(log.events)) return static_cast<Seq>(seq);
  throw Problem(Problem::kNotFound, fmt::format("this battle has no event {}; its events run from 0 to {}", quote(text),
                                                log.events.size() - 1));
}

UnitId require_unit(const Log& log, std::string_view id) {
  const auto found = std::ranges::find(log.unit_ids, id);
  if (found == log.unit_ids.end()) throw Problem(Problem::kNotFound, unknown_name("unit", id, unit_names(log)));
  return static_cast<UnitId>(found - log.unit_ids.begin());
}

std::vector<Seq> causes_of(const Log& log, Seq seq) {
  std::vector<Seq> chain{seq};
  while (log.events[chain.back()].cause < chain.back()) chain.push_back(log.events[chain.back()].cause);
  std::ranges::reverse(chain);
  return chain;
}

void write_listed_events(JsonWriter& out, const Log& log, std::span<const Seq> events) {
  out.begin_array();
  for (const Seq seq : events) write_event(out, log, seq);
  out.end_array();
}

void write_sentences(JsonWriter& out, const Log& log, std::span<const Seq> events) {
  out.begin_array();
  for (const Seq seq : events) out.value(event_text(log, seq));
  out.end_array();
}

}  // namespace riposte
