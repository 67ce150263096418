#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "resolver/core/limits.hpp"
#include "resolver/json/input.hpp"

namespace riposte::reader {

/// What a ruleset's definitions take from each other: a parent's keys by `extends`, and an action list by `run`. Both
/// are read again for each use, so all uses are measured before any is read.
class Expansion {
 public:
  struct List {
    Input input;
    /// It has been reported, so its uses need not be.
    bool faulty = false;
    /// With the lists that it runs. 0 until it is measured.
    std::size_t size = 0;
  };

  /// Reports rings, and what is past a limit.
  explicit Expansion(const Input& ruleset);

  /// The entries of a section that may have `extends`, each over its parents. Only these can have actions.
  /// There are none when they are too large, so that the refusal is quick.
  const std::vector<Input>& definitions(std::string_view section) const { return definitions_.at(section); }
  /// The one of them that `child` extends, or null.
  const Input* parent_of(std::string_view section, const Input& child) const;
  List* find_list(std::string_view name);

 private:
  /// A definition, and then its ancestors.
  using Lineage = std::vector<const Input*>;

  bool is_too_large() const { return size_ > limits::kExpandedValues; }
  List* list_run_by(const Json& action);
  void measure(List& list);
  std::size_t measure_runs(List& list, const Input& part);
  std::size_t size_of_runs(const Json& part);
  void add_size(const Lineage& lineage);

  std::map<std::string_view, std::vector<Input>> definitions_;
  std::map<std::string_view, List> lists_;
  /// The lists that are being measured, outermost first.
  std::vector<const Input*> measuring_;
  std::size_t size_ = 0;
};

}  // namespace riposte::reader
