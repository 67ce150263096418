#include "service/app/ruleset_names.hpp"

namespace riposte {

RulesetNames::Change::Change(RulesetNames& names) : names_(names) {
  const std::lock_guard lock{names_.mutex_};
  ++names_.changes_begun_;
  names_.known_.clear();
}

RulesetNames::Change::~Change() {
  const std::lock_guard lock{names_.mutex_};
  ++names_.changes_ended_;
}

RulesetNames::Meaning RulesetNames::find(std::string_view reference, const std::function<Meaning()>& look_up) {
  std::unique_lock lock{mutex_};
  if (const auto found = known_.find(reference); found != known_.end()) return found->second;
  const std::int64_t ended_before = changes_ended_;
  lock.unlock();
  Meaning meaning = look_up();
  lock.lock();
  if (known_.size() == kMostKnown) known_.clear();
  // The look-up may be out of date if any change overlapped it.
  if (changes_begun_ == ended_before && reference.size() <= kLongestReference) known_.emplace(reference, meaning);
  return meaning;
}

}  // namespace riposte
