#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "resolver/json/input.hpp"

namespace riposte {

/// What a `run` action gives an action list. Each argument is read where its parameter stands, as if written there.
struct Arguments {
  /// By parameter. While a list is checked on its own, each is nothing.
  std::map<std::string_view, std::optional<Input>> given;
  /// The names around the `run` action, which are the ones that an argument means.
  const Arguments* outer = nullptr;
  const std::vector<std::string_view>* outer_lets = nullptr;
  int outer_flights = 0;

  /// An argument, and the call that gave it.
  struct Found {
    const Input* value = nullptr;
    const Arguments* call = nullptr;
  };
  /// Follows a parameter that was passed on as `$NAME`. An unknown one is reported at `use`. Its value is null if there
  /// is none.
  Found find(std::string_view name, const Input& use) const;
};

}  // namespace riposte
