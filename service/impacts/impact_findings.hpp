#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "resolver/json/faults.hpp"
#include "resolver/json/json.hpp"

namespace riposte {

/// What a candidate ruleset has been found to change. Its JSON is both the answer and the job's saved state.
class ImpactFindings {
 public:
  /// The templates on each side.
  using Lineups = std::array<std::set<std::string>, 2>;

  ImpactFindings() = default;
  /// From the text that `json` gave.
  explicit ImpactFindings(std::string_view saved);

  /// The outcomes are `party`, `enemy` or `draw`.
  void add(const std::string& battle, const Lineups& lineups, const std::string& before, const std::string& after);
  void add_unloadable(const std::string& battle, const std::vector<Fault>& faults);

  std::string json() const;

 private:
  /// Some battles, and the ids of the first few.
  struct Battles {
    std::int64_t count = 0;
    std::vector<std::string> examples;

    void add(const std::string& battle);
  };

  /// How a side, or the sides that have a template, fared.
  struct Record {
    std::int64_t battles = 0;
    std::int64_t wins_before = 0;
    Battles gained;
    Battles lost;

    void add(const std::string& battle, bool won_before, bool wins_now);
  };

  struct Codec;

  /// By the outcome before, then after.
  std::map<std::pair<std::string, std::string>, Battles> flips_;
  Record party_;
  std::map<std::string, Record> templates_;
  std::int64_t unloadable_ = 0;
  /// By what is wrong.
  std::map<std::string, Battles> causes_;
};

}  // namespace riposte
