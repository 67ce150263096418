#include "resolver/state/specialisations.hpp"

namespace riposte {
namespace {

/// About what compiling costs.
constexpr std::uint8_t kRunsBeforeCompiling = 32;
/// A key that finds its place taken costs a search at every run.
constexpr std::size_t kFewestEntries = 1'024;
/// These two bound the memory, at about 3 MB.
constexpr std::size_t kMostEntries = 16'384;
constexpr std::size_t kMostInstructions = 131'072;

}  // namespace

Specialisations::Specialisations(std::size_t units, std::size_t quantities)
    : units_(units), quantities_(quantities), entries_(kFewestEntries), mask_(kFewestEntries - 1) {}

void Specialisations::tell_units_apart() {
  units_told_apart_ = ~std::uint32_t{0};
  drop_all();
}

Specialisations::Entry* Specialisations::count_run(const Key& key) {
  Entry* entry = &find(key);
  if (entry->key.site == 0) {
    if (4 * entries_taken_ == kMostEntries) return nullptr;
    if (16 * entries_taken_++ == entries_.size() && entries_.size() < kMostEntries) grow();
    entry = &find(key);
    entry->key = key;
  }
  if (entry->kind != Entry::Kind::kNone) return entry;
  return instructions_ < kMostInstructions && ++entry->runs >= kRunsBeforeCompiling ? entry : nullptr;
}

void Specialisations::keep(const Key& key, std::vector<Instruction> program) {
  program.shrink_to_fit();
  Entry& entry = find(key);
  if (program.size() == 2 && program.front().op == Op::kConstant) {
    entry.kind = Entry::Kind::kConstant;
    entry.constant = program.front().constant.micros;
  } else {
    entry.kind = Entry::Kind::kProgram;
    entry.program = program.data();
  }
  instructions_ += program.size();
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
  const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
  mask_ = entries_.size() - 1;
  for (const Entry& entry : old) {
    if (entry.key.site != 0) find(entry.key) = entry;
  }
}

}  // namespace riposte
