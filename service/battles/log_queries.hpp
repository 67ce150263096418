#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolver/json/writer.hpp"
#include "resolver/log/log.hpp"

// Questions that a stored log answers by itself.
namespace riposte {

/// Everything in it must hold. A list that is not empty asks for any one of its values.
struct EventFilter {
  std::vector<std::string> types;
  std::vector<std::string> units;
  std::vector<std::string> skills;
  std::vector<std::string> buffs;
  std::optional<std::int64_t> round;
};

/// The first `limit` matches after `after`. Throws InvalidInput for a type or a unit that does not exist.
std::vector<Seq> find_events(const Log& log, const EventFilter& filter, std::int64_t after, std::int64_t limit);

/// Both throw a Problem with status 404.
Seq require_seq(const Log& log, std::string_view text);
UnitId require_unit(const Log& log, std::string_view id);

/// From `battle_start` to this event, each the cause of the next.
std::vector<Seq> causes_of(const Log& log, Seq seq);

/// Writes these events as an array.
void write_listed_events(JsonWriter& out, const Log& log, std::span<const Seq> events);
/// Writes an array with a sentence for each.
void write_sentences(JsonWriter& out, const Log& log, std::span<const Seq> events);

}  // namespace riposte
