#pragma once

#include <functional>
#include <string>
#include <vector>

#include "service/cli/command.hpp"
#include "service/cli/files.hpp"

// What the commands that play a battle on many seeds share.
namespace riposte {

struct SimulatingArguments {
  SimulatingArguments();

  std::string path;
  std::string ruleset_path;
  /// The numbers that may be absent are text, and are read as JSON.
  std::string runs;
  std::string seed;
  std::int64_t threads;
  bool as_json = false;
  bool as_text = false;

  /// These options, around a command's `own`.
  std::vector<CommandOption> options(std::string file_help, std::string runs_help, std::vector<CommandOption> own);

  /// Those at `ruleset_path`, or else the request's own.
  RulesetChoice rules_for(const JsonFile& request) const;

  /// Is told the share done, from 0 to 1. It is empty when there is no terminal to draw a bar on.
  using Progress = std::function<void(double)>;
  /// Prints the JSON that `play` gives or, for people, the `tables` of it.
  void report(const std::function<std::string(const Progress&)>& play, std::string (*tables)(const Json&)) const;
};

/// An option's value. Throws BadInput if it is not JSON.
Json option_json(std::string_view name, const std::string& text, std::string_view expected);

}  // namespace riposte
