#include "resolver/read/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/rules/link.hpp"

namespace riposte::reader {
namespace {

std::vector<Input> entries_under(const Input& ruleset, std::string_view key) {
  const auto section = ruleset.find(key);
  return section && section->json().is_object() ? section->entries() : std::vector<Input>{};
}

std::size_t size_in_values(const Json& json) {
  if (json.is_null()) return 0;
  std::size_t size = 1 + json.text().size() / limits::kTextPerValue;
  for (const Json& child : json.children()) size += size_in_values(child);
  return size;
}

/// `chain` is a definition and then its ancestors.
std::size_t inherited_size(std::span<const Input* const> chain) {
  std::set<std::string_view> hidden{"name", "description", "meta", "extends"};
  std::size_t size = 0;
  for (const Input* layer : chain) {
    for (const Json& member : layer->json().children()) {
      if (member.is_null()) continue;
      const bool shows = hidden.insert(member.key()).second || (member.is_object() && member.key() != "meta");
      if (shows && layer != chain.front()) size += size_in_values(member);
    }
  }
  return size;
}

std::string ring_of(std::span<const Input* const> steps) {
  std::string ring;
  for (const Input* step : steps) ring += quote(step->key()) + " -> ";
  return ring + quote(steps.front()->key());
}

}  // namespace

Expansion::Expansion(const Input& ruleset) {
  for (const std::string_view key : kExtendedSections) {
    const std::vector<Input> section = entries_under(ruleset, key);
    std::vector<Input>& layered = definitions_[key];
    layered.reserve(section.size());
    for (const Input& entry : section) layered.push_back(inherit(entry, section));
  }
  for (const Input& entry : entries_under(ruleset, "action_lists")) lists_.emplace(entry.key(), List{entry});
  for (auto& [name, list] : lists_) measure(list);
}

Input Expansion::inherit(const Input& child, const std::vector<Input>& section) {
  const std::optional<Input> own_link = child.find("extends");
  if (!own_link || charged_ > limits::kExpandedValues) return child;
  std::vector<const Input*> chain{&child};
  // A parent that is not there is reported when its child is read.
  while (const auto link = chain.back()->find("extends")) {
    const auto parent = std::ranges::lower_bound(section, link->json().text(), {}, &Input::key);
    if (parent == section.end() || parent->key() != link->json().text()) break;
    if (std::ranges::count(chain, &*parent) > 0) {
      if (&*parent == &child && &child == std::ranges::min(chain))
        own_link->fail("these extend each other in a ring: " + ring_of(chain));
      return child;
    }
    if (chain.size() > limits::kParents) {
      own_link->fail(fmt::format("too long: the limit is {} parents in a row", limits::kParents));
      return child;
    }
    chain.push_back(&*parent);
  }
  if (!charge(*own_link, inherited_size(chain))) return child;
  Input layered = *chain.back();
  for (auto layer = chain.rbegin() + 1; layer != chain.rend(); ++layer) layered = (*layer)->over(layered);
  return layered;
}

Expansion::List* Expansion::find_list(std::string_view name) {
  const auto found = lists_.find(name);
  return found == lists_.end() ? nullptr : &found->second;
}

void Expansion::measure(List& list) {
  const auto actions = list.input.find("actions");
  if (list.size > 0 || !actions) return;
  measuring_.push_back(&list.input);
  list.size = std::min(size_in_values(actions->json()) + measure_runs(list, *actions), limits::kExpandedValues + 1);
  measuring_.pop_back();
}

std::size_t Expansion::measure_runs(List& list, const Input& part) {
  const Json& json = part.json();
  std::size_t size = 0;
  if (json.children().empty()) return size;
  for (const Input& child : json.is_array() ? part.items() : part.entries()) size += measure_runs(list, child);
  const auto name =
      json.find("action") != nullptr && json.at("action").text() == "run" ? part.find("list") : std::nullopt;
  List* inner = name ? find_list(name->json().text()) : nullptr;
  if (inner == nullptr) return size;
  if (const auto first = std::ranges::find(measuring_, &inner->input); first != measuring_.end()) {
    name->fail("action lists run each other in a ring: " + ring_of({first, measuring_.end()}));
    list.faulty = true;
  } else if (std::ssize(measuring_) >= limits::kActionDepth) {
    name->fail(too_deep_actions());
    list.faulty = true;
  } else {
    measure(*inner);
  }
  return size + inner->size;
}

bool Expansion::charge(const Input& use, std::size_t size) {
  if (charged_ > limits::kExpandedValues) return false;
  charged_ += size;
  if (charged_ <= limits::kExpandedValues) return true;
  use.fail(
      fmt::format("too large once parents and action lists are written out: the limit is {} more JSON values in "
                  "the ruleset, where each {} bytes of text count as one",
                  limits::kExpandedValues, limits::kTextPerValue));
  return false;
}

}  // namespace riposte::reader
