#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "resolver/json/input.hpp"
#include "resolver/json/writer.hpp"
#include "resolver/state/command.hpp"

namespace riposte {

/// Checks its form only. Faults go to the input's `faults()`.
Command read_command(const Input& input);
std::vector<Command> read_commands(const Input& input);

/// Reports a forfeit as a fault, since no player may give one. `pointer` is where the command stands.
void refuse_forfeit(const Command& command, const std::string& pointer, Faults& faults);

void write_command(JsonWriter& out, const Command& command);
void write_commands(JsonWriter& out, std::span<const Command> commands);

}  // namespace riposte
