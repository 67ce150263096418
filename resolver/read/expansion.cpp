#include "resolver/read/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "resolver/core/text.hpp"
#include "resolver/rules/link.hpp"

namespace riposte::reader {
namespace {

/// An id that is too long has been reported. It would be in the pointer of all that is written out.
bool can_be_shared(const Input& entry) { return character_count(entry.key()) <= limits::kIdLength; }

std::vector<Input> entries_under(const Input& ruleset, std::string_view key) {
  const auto section = ruleset.find(key);
  return section && section->json().is_object() ? section->entries() : std::vector<Input>{};
}

std::size_t size_in_values(const Json& json) {
  std::size_t size = 1 + (json.key().size() + json.text().size()) / limits::kTextPerValue;
  for (const Json& child : json.children()) size += size_in_values(child);
  return size;
}

std::string ring_of(std::span<const Input* const> steps) {
  std::string ring;
  for (const Input* step : steps) ring += quote(step->key()) + " -> ";
  return ring + quote(steps.front()->key());
}

/// With a fault, it is the child alone. A parent that is not there is reported when its child is read.
std::vector<const Input*> lineage_of(const Input& child, const std::vector<Input>& section) {
  std::vector<const Input*> lineage{&child};
  while (const Json* link = lineage.back()->json().find("extends")) {
    const auto parent = std::ranges::lower_bound(section, link->text(), {}, &Input::key);
    if (link->is_null() || parent == section.end() || parent->key() != link->text() || !can_be_shared(*parent)) break;
    if (std::ranges::count(lineage, &*parent) > 0) {
      if (&*parent == &child && &child == std::ranges::min(lineage))
        child.find("extends")->fail("these extend each other in a ring: " + ring_of(lineage));
      return {&child};
    }
    if (lineage.size() > limits::kParents) {
      child.find("extends")->fail(
          fmt::format("too long, or a ring: the limit is {} parents in a row", limits::kParents));
      return {&child};
    }
    lineage.push_back(&*parent);
  }
  return lineage;
}

Input layered(std::span<const Input* const> lineage) {
  return lineage.size() == 1 ? *lineage.front() : lineage.front()->over(layered(lineage.subspan(1)));
}

}  // namespace

Expansion::Expansion(const Input& ruleset) {
  for (const Input& entry : entries_under(ruleset, "action_lists"))
    lists_.emplace(entry.key(), List{entry, !can_be_shared(entry)});
  for (auto& [name, list] : lists_) measure(list);
  for (const std::string_view key : kExtendedSections) {
    const std::vector<Input> section = entries_under(ruleset, key);
    std::vector<Input>& definitions = definitions_[key];
    definitions.reserve(section.size());
    for (auto entry = section.begin(); entry != section.end() && !is_too_large(); ++entry) {
      const Lineage lineage = lineage_of(*entry, section);
      add_size(lineage);
      definitions.push_back(layered(lineage));
    }
  }
  if (!is_too_large()) return;
  for (auto& [key, definitions] : definitions_) definitions.clear();
}

const Input* Expansion::parent_of(std::string_view section, const Input& child) const {
  const Json* link = child.json().find("extends");
  if (link == nullptr || link->is_null()) return nullptr;
  const std::vector<Input>& all = definitions(section);
  const auto parent = std::ranges::lower_bound(all, link->text(), {}, &Input::key);
  return parent != all.end() && parent->key() == link->text() ? &*parent : nullptr;
}

Expansion::List* Expansion::find_list(std::string_view name) {
  const auto found = lists_.find(name);
  return found == lists_.end() ? nullptr : &found->second;
}

Expansion::List* Expansion::list_run_by(const Json& action) {
  const Json* kind = action.find("action");
  const Json* name = kind != nullptr && kind->text() == "run" ? action.find("list") : nullptr;
  return name != nullptr && !name->is_null() ? find_list(name->text()) : nullptr;
}

void Expansion::measure(List& list) {
  const auto actions = list.input.find("actions");
  if (list.size > 0 || list.faulty || !actions) return;
  measuring_.push_back(&list.input);
  list.size = std::min(size_in_values(actions->json()) + measure_runs(list, *actions), limits::kExpandedValues + 1);
  measuring_.pop_back();
}

std::size_t Expansion::measure_runs(List& list, const Input& part) {
  std::size_t size = 0;
  if (part.json().children().empty()) return size;
  for (const Input& child : part.json().is_array() ? part.items() : part.entries()) size += measure_runs(list, child);
  List* inner = list_run_by(part.json());
  if (inner == nullptr) return size;
  if (const auto first = std::ranges::find(measuring_, &inner->input); first != measuring_.end()) {
    part.find("list")->fail("action lists run each other in a ring: " + ring_of({first, measuring_.end()}));
    list.faulty = true;
  } else if (std::ssize(measuring_) >= limits::kActionDepth) {
    part.find("list")->fail(too_deep_actions());
    list.faulty = true;
  } else {
    measure(*inner);
  }
  return size + inner->size;
}

std::size_t Expansion::size_of_runs(const Json& part) {
  if (lists_.empty()) return 0;
  const List* list = list_run_by(part);
  std::size_t size = list != nullptr ? list->size : 0;
  for (const Json& child : part.children()) size = std::min(size + size_of_runs(child), limits::kExpandedValues + 1);
  return size;
}

void Expansion::add_size(const Lineage& lineage) {
  const Input& child = *lineage.front();
  size_ += size_of_runs(child.json());
  for (auto parent = lineage.begin() + 1; parent != lineage.end(); ++parent) {
    for (const Json& member : (*parent)->json().children()) {
      // `meta` is never read, a map's entries always show through, and the rest counts unless it is replaced.
      const auto replaces = [&](const Input* heir) {
        const Json* own = heir->json().find(member.key());
        return own != nullptr && !own->is_null();
      };
      const bool is_read =
          member.key() != "meta" && (member.is_object() || std::none_of(lineage.begin(), parent, replaces));
      if (is_read) size_ += size_in_values(member) + size_of_runs(member);
    }
  }
  if (!is_too_large()) return;
  child.fail(
      fmt::format("too large once parents and action lists are written out: the limit is {} more JSON values in "
                  "the ruleset, where each {} bytes of text count as one",
                  limits::kExpandedValues, limits::kTextPerValue));
}

}  // namespace riposte::reader
