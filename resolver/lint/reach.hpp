#pragma once

#include <map>
#include <set>
#include <vector>

#include "resolver/formula/vocabulary.hpp"

namespace riposte::lint {

/// The definitions that some roots lead to, by a ledger's references. The ruleset's own keys are always a root.
class Reach {
 public:
  explicit Reach(const std::vector<std::pair<Declared, Declared>>& references) {
    for (const auto& [from, to] : references) references_[from].push_back(to);
    start_at({});
  }

  void start_at(const Declared& root) {
    for (std::vector<Declared> open{root}; !open.empty();) {
      const Declared next = open.back();
      open.pop_back();
      if (reached_.insert(next).second) open.insert(open.end(), references_[next].begin(), references_[next].end());
    }
  }

  void start_at_each(const auto& section, const auto& is_root) {
    for (std::size_t i = 0; i < section.size(); ++i) {
      if (is_root(section[i])) start_at({section.names, i});
    }
  }

  bool has(const Declared& definition) const { return reached_.contains(definition); }

 private:
  std::map<Declared, std::vector<Declared>> references_;
  std::set<Declared> reached_;
};

}  // namespace riposte::lint
