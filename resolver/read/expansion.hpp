#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "resolver/json/input.hpp"

namespace riposte::reader {

/// What a ruleset's definitions take from each other: a parent's keys by `extends`, and an action list by `run`. Both
/// are read again for each use, so their size is measured first.
class Expansion {
 public:
  struct List {
    Input input;
    /// It has been reported, so its uses need not be.
    bool faulty = false;
    /// With the lists that it runs. 0 until it is measured.
    std::size_t size = 0;
  };

  /// Reports rings, and chains that are too long.
  explicit Expansion(const Input& ruleset);

  /// The entries of a section that may have `extends`, each over its parents.
  const std::vector<Input>& definitions(std::string_view section) const { return definitions_.at(section); }
  List* find_list(std::string_view name);

  /// Says whether so many more values may be read. The first refusal is reported at `use`.
  bool charge(const Input& use, std::size_t size);

 private:
  Input inherit(const Input& child, const std::vector<Input>& section);
  void measure(List& list);
  std::size_t measure_runs(List& list, const Input& part);

  std::map<std::string_view, std::vector<Input>> definitions_;
  std::map<std::string_view, List> lists_;
  /// The lists that are being measured, outermost first.
  std::vector<const Input*> measuring_;
  std::size_t charged_ = 0;
};

}  // namespace riposte::reader
