#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace riposte {

/// An argument or an option. Commands describe theirs this way so that only main.cpp has to compile CLI11.
struct CommandOption {
  /// `FILE` for an argument, which is required, or `--name` for an option.
  std::string name;
  /// Where its value goes. What is there at first is the default. A bool is a flag, and a vector may repeat.
  std::variant<std::string*, std::int64_t*, bool*, std::vector<std::string>*> target;
  std::string help;
  /// What stands for the value in the help, such as `FILE`.
  std::string value_name;
  /// The environment variable that gives it when the command line does not.
  std::string variable;
  std::int64_t least = 0;
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

struct Subcommand {
  /// Two words, such as `keys create`, put it in a group.
  std::string name;
  std::string summary;
  std::vector<CommandOption> options;
  /// It owns the options' targets. It fails by throwing: BadInput and InvalidInput exit with 2, all else with 1.
  std::function<void()> run;
};

/// `--note`, for every command that the audit trail records.
inline CommandOption note_option(std::string& note) { return {"--note", &note, "Why, for the audit trail", "TEXT"}; }

/// `--db`, for every command that opens the database. Sets the default.
inline CommandOption database_option(std::string& location) {
  location = "riposte.db";
  return {"--db", &location, "A SQLite file, or a postgresql:// URL", "FILE|URL", "RIPOSTE_DB"};
}

}  // namespace riposte
