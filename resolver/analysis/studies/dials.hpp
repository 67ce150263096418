#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "resolver/analysis/variation.hpp"

namespace riposte::study {

inline constexpr std::size_t kMostDials = 16;

/// The greatest power of ten that is no more than `size`, down to the least that a number can hold.
Fixed power_of_ten_within(Fixed size);

/// The numbers that a tuning turns together, each from its `low` at position 0 to its `high` at position 1.
class Dials {
 public:
  /// A number for each.
  using Setting = std::vector<Fixed>;

  /// Reads a list of `{"pointer", "low", "high", "step", "formula"}`, and checks the battle at both ends.
  static std::optional<Dials> read(const Input& vary, const Json& battle, const RulesetChoice& rules);

  /// The numbers there, each in its round steps, or in steps a hundred times finer where it can take them.
  Setting at(double position, bool fine = false) const;
  /// Where the dial with the most steps has its number.
  double position_of(const Setting& setting) const;
  /// Throws InvalidInput.
  Request battle_at(const Setting& setting) const;

  /// `{POINTER: VALUE}`.
  void write_values(JsonWriter& out, const Setting& setting) const;
  /// The same for each place that a `*` stands for.
  void write_changes(JsonWriter& out, const Setting& setting) const;

 private:
  struct Dial {
    std::string pointer;
    Fixed low;
    Fixed high;
    Fixed step;
    Fixed fine_step;
    /// The steps count from here.
    Fixed origin;
    /// Text with `{}` where the number goes. Empty for a plain number.
    std::string formula;

    Json value(Fixed number) const;
  };

  explicit Dials(simulation::Variation variation) : variation_(std::move(variation)) {}

  void add(const Input& input);
  /// For a dial that was given none.
  void choose_steps(std::size_t index);
  std::optional<Request> try_battle_at(const Setting& setting, Faults& faults) const;

  simulation::Variation variation_;
  std::vector<Dial> dials_;
};

}  // namespace riposte::study
