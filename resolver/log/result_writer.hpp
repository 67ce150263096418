#pragma once

#include "resolver/json/writer.hpp"
#include "resolver/log/result.hpp"

namespace riposte {

/// Writes `outcome`, `reason`, `rounds`, `units`, any spoils and `digest` as members of the open object.
void write_summary(JsonWriter& out, const Result& result);

/// Writes the value of `units`.
void write_unit_results(JsonWriter& out, const Result& result);

/// Writes the log as an array, from the event `first`.
void write_events(JsonWriter& out, const Log& log, std::size_t first = 0);

/// Appends what a part adds to the inside of that array.
void append_events(std::string& text, const LogPart& part, std::size_t first);

/// Writes one event as an object.
void write_event(JsonWriter& out, const Log& log, Seq seq);

/// Writes a unit as an object, as `battle_start` shows it.
void write_unit(JsonWriter& out, const Log& log, const UnitView& view);

/// The same as members of the open object.
void write_unit_members(JsonWriter& out, const Log& log, const UnitView& view);

/// Writes a buff as an object, as a unit shows it.
void write_buff(JsonWriter& out, const Log& log, const BuffView& view);

/// Writes `[x, y]`.
void write_cell(JsonWriter& out, GridCell cell);

}  // namespace riposte
