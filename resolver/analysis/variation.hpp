#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "resolver/read/request_reader.hpp"

namespace riposte::simulation {

inline constexpr std::size_t kMostVariedPlaces = 10'000;

/// A battle request with some places in it left open, to be read with other values there.
class Variation {
 public:
  Variation(Json battle, RulesetChoice rules);

  /// Opens the places that a JSON Pointer names, where `*` stands for every item, and makes the objects on the way
  /// that were left out. Reports it if there is no such place.
  bool add(const Input& pointer);

  /// The pointers, without `*`, of what each `add` has opened.
  const std::vector<std::vector<std::string>>& places() const { return places_; }
  bool varies_rules() const { return battle_.find("ruleset") != nullptr; }

  /// Takes a value for each `add`. Faults have pointers into the battle. Any thread may call it.
  std::optional<Request> read(std::span<const Json> values, Faults& faults) const;

 private:
  Json battle_;
  RulesetChoice rules_;
  std::vector<std::vector<std::string>> places_;
};

}  // namespace riposte::simulation
