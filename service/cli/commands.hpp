#pragma once

#include <array>

#include "service/cli/command.hpp"

// Each command has a file NAME_command.cpp here.
namespace riposte {

Command check_command();
Command export_command();
Command openapi_command();
Command resolve_command();
Command serve_command();
Command simulate_command();
Command sql_command();

/// In the order of the help.
inline constexpr std::array kCommands{
    serve_command, resolve_command, simulate_command, check_command, export_command, sql_command, openapi_command,
};

}  // namespace riposte
