#include "resolver/state/specialisations.hpp"

namespace riposte {
namespace {

/// About what compiling costs.
constexpr std::int32_t kRunsBeforeCompiling = 32;
constexpr std::size_t kFewestEntries = 256;
/// These two bound the memory, at about 2 MB.
constexpr std::size_t kMostEntries = 16'384;
constexpr std::size_t kMostInstructions = 65'536;

}  // namespace

Specialisations::Specialisations(std::size_t units, std::size_t quantities)
    : units_(units), quantities_(quantities), entries_(kFewestEntries), mask_(kFewestEntries - 1) {}

bool Specialisations::is_due(const Key& key) {
  Entry* entry = &find(key);
  if (entry->key.formula == nullptr) {
    if (4 * entries_taken_ == kMostEntries) return false;
    if (4 * entries_taken_++ == entries_.size()) grow();
    entry = &find(key);
    entry->key = key;
  }
  return instructions_ + key.formula->code.size() <= kMostInstructions && ++entry->runs >= kRunsBeforeCompiling;
}

void Specialisations::keep(const Key& key, std::vector<Instruction> program) {
  const bool is_constant = program.size() == 2 && program.front().op == Op::kConstant;
  find(key) = {key, is_constant ? nullptr : program.data(), program.front().constant, 0, true};
  instructions_ += key.formula->code.size();
  programs_.emplace_back(key, std::move(program));
}

bool Specialisations::rely_on(std::vector<Fact>& facts, std::size_t place) {
  if (place >= facts.size() || facts[place] == Fact::kVaries) return false;
  facts[place] = Fact::kReliedOn;
  return true;
}

void Specialisations::drop_all() {
  for (const auto& [key, program] : programs_) find(key) = {key};
  programs_.clear();
  instructions_ = 0;
}

void Specialisations::grow() {
  const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(4 * entries_.size()));
  mask_ = entries_.size() - 1;
  for (const Entry& entry : old) {
    if (entry.key.formula != nullptr) find(entry.key) = entry;
  }
}

}  // namespace riposte
