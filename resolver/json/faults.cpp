#include "resolver/json/faults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"

namespace riposte {
namespace {

std::string summary(const std::vector<Fault>& faults) {
  std::string text;
  for (const Fault& fault : faults) {
    if (!text.empty()) text += '\n';
    text += fault.pointer.empty() ? fault.detail : fault.pointer + ": " + fault.detail;
  }
  return text;
}

}  // namespace

InvalidInput::InvalidInput(std::vector<Fault> faults) : runtime_error(summary(faults)), faults_(std::move(faults)) {}

InvalidInput::InvalidInput(std::string pointer, std::string detail)
    : InvalidInput(std::vector<Fault>{{std::move(pointer), std::move(detail)}}) {}

void Faults::add(std::string pointer, std::string detail) {
  Fault fault{std::move(pointer), std::move(detail)};
  ++count_;
  if (listed_.size() == limits::kListedFaults) {
    ++unlisted_;
  } else if (std::find(listed_.rbegin(), listed_.rend(), fault) == listed_.rend()) {
    listed_.push_back(std::move(fault));
  }
}

void Faults::add_unknown(std::string pointer, std::string_view kind, std::string_view name,
                         std::span<const std::string_view> known) {
  // Each suggestion compares against every known name, so a flood of faults goes without.
  constexpr std::size_t kMostSuggestions = 200;
  if (listed_.size() < limits::kListedFaults) {
    const std::string bare = unknown_name(kind, name, {});
    const auto is_same = [&](const Fault& fault) { return fault.pointer == pointer && fault.detail.starts_with(bare); };
    if (const auto same = std::ranges::find_if(listed_, is_same); same != listed_.end())
      return add(std::move(pointer), same->detail);
  }
  add(std::move(pointer), unknown_name(kind, name, listed_.size() < kMostSuggestions ? known : known.first(0)));
}

std::vector<Fault> Faults::list() const {
  std::vector<Fault> faults = listed_;
  if (unlisted_ > 0) faults.push_back({"", fmt::format("and {} more", unlisted_)});
  return faults;
}

void Faults::throw_if_any() const {
  if (count_ > 0) throw InvalidInput(list());
}

std::string pointer_to(std::string_view pointer, std::string_view key) {
  const auto is_escaped = [](char c) { return c == '~' || c == '/'; };
  std::string out(pointer.size() + 1 + key.size() + std::ranges::count_if(key, is_escaped), '/');
  char* next = out.data() + pointer.copy(out.data(), pointer.size()) + 1;
  for (const char c : key) {
    if (is_escaped(c)) *next++ = '~';
    *next++ = !is_escaped(c) ? c : c == '~' ? '0' : '1';
  }
  return out;
}

}  // namespace riposte
