#pragma once

#include <filesystem>
#include <utility>

#include "service/cli/command.hpp"
#include "service/cli/files.hpp"

namespace riposte {

/// `--db` for a command that may make a database for a service to use. One made in the wrong folder would go unused
/// without a word, so the usual name must exist already.
class NewDatabaseOption {
 public:
  CommandOption option() {
    CommandOption option = database_option(given_);
    usual_ = std::exchange(given_, "");
    return option;
  }

  /// Throws BadInput.
  const std::string& location() const {
    if (!given_.empty()) return given_;
    if (std::filesystem::exists(usual_)) return usual_;
    throw BadInput(
        "riposte: there is no " + usual_ +
        " here. Run this in the service's folder, or name its database with --db, which also makes a new one");
  }

 private:
  std::string given_;
  std::string usual_;
};

}  // namespace riposte
