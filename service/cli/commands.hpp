#pragma once

#include <array>

#include "service/cli/command.hpp"

// Each command has a file NAME_command.cpp here, but for the three in study_commands.cpp.
namespace riposte {

Subcommand backup_command();
Subcommand bundle_command();
Subcommand check_command();
Subcommand copy_command();
Subcommand erase_command();
Subcommand export_command();
Subcommand import_command();
Subcommand keys_create_command();
Subcommand keys_list_command();
Subcommand keys_revoke_command();
Subcommand openapi_command();
Subcommand play_command();
Subcommand prune_command();
Subcommand replay_command();
Subcommand resolve_command();
Subcommand restore_command();
Subcommand serve_command();
Subcommand simulate_command();
Subcommand sql_command();
Subcommand tables_command();
Subcommand teams_command();
Subcommand test_command();
Subcommand tune_command();
Subcommand weights_command();

/// In the order of the help.
inline constexpr std::array kSubcommands{
    serve_command,  resolve_command, play_command,   simulate_command,    tune_command,      weights_command,
    teams_command,  check_command,   test_command,   bundle_command,      import_command,    tables_command,
    export_command, sql_command,     replay_command, keys_create_command, keys_list_command, keys_revoke_command,
    backup_command, restore_command, copy_command,   prune_command,       erase_command,     openapi_command,
};

}  // namespace riposte
