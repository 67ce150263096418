#include "resolver/json/faults.hpp"

#include <fmt/core.h>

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
  if (!listed_.empty() && listed_.back() == fault) return;
  if (++count_ <= limits::kListedFaults) listed_.push_back(std::move(fault));
}

void Faults::add_unknown(std::string pointer, std::string_view kind, std::string_view name,
                         std::span<const std::string_view> known) {
  // Each suggestion compares against every known name, so a flood of faults goes without.
  constexpr std::size_t kMostSuggestions = 200;
  add(std::move(pointer), unknown_name(kind, name, count_ < kMostSuggestions ? known : known.first(0)));
}

std::vector<Fault> Faults::list() const {
  std::vector<Fault> faults = listed_;
  if (count_ > listed_.size()) faults.push_back({"", fmt::format("and {} more", count_ - listed_.size())});
  return faults;
}

void Faults::throw_if_any() const {
  if (count_ > 0) throw InvalidInput(list());
}

std::string pointer_to(std::string_view pointer, std::string_view key) {
  std::string out;
  out.reserve(pointer.size() + key.size() + 1);
  out.append(pointer).push_back('/');
  for (const char c : key) {
    if (c == '~' || c == '/') {
      out += c == '~' ? "~0" : "~1";
    } else {
      out += c;
    }
  }
  return out;
}

}  // namespace riposte
