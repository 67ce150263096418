#include "service/spreadsheets/paths.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {
namespace {

/// The keys of an object such as `cost`, which the schema leaves open but the ruleset declares.
std::optional<std::vector<std::string_view>> declared_keys(std::string_view owner, const Json& ruleset) {
  std::vector<std::string_view> names;
  std::string_view section = owner;
  if (owner == "attributes" || owner == "growth") {
    names = {"max_hp", "speed"};
    section = "attributes";
  } else if (owner == "cost") {
    names = {"hp"};
    section = "resources";
  } else if (owner != "resources" && owner != "variables") {
    return std::nullopt;
  }
  if (const Json* declared = ruleset.find(section)) {
    // A ruleset with more is refused anyway.
    const std::size_t count = std::min(declared->children().size(), limits::kAttributes + 1);
    for (const Json& definition : declared->children().first(count)) names.emplace_back(definition.key());
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

/// The name that is spelt so, or else the only one that differs just in case.
std::optional<std::string_view> match_name(std::string_view typed, std::span<const std::string_view> names) {
  if (std::ranges::count(names, typed) > 0) return typed;
  const auto is_alike = [wanted = folded(typed)](std::string_view name) { return equal_ignoring_case(name, wanted); };
  if (std::ranges::count_if(names, is_alike) != 1) return std::nullopt;
  return *std::ranges::find_if(names, is_alike);
}

std::string why_unknown(std::string_view typed, const Path& parent, std::span<const std::string_view> known,
                        const Json& ruleset) {
  if (!parent.shape.object) {
    if (parent.shape.list) return fmt::format("a list's items are numbered from 0, and {} is no number", quote(typed));
    return fmt::format("{} has no parts", quote(heading_of(parent.steps)));
  }
  for (const std::string_view key : parent.shape.keys()) {
    const auto names = declared_keys(key, ruleset);
    if (const auto name = names ? match_name(typed, *names) : std::nullopt) {
      return fmt::format("did you mean {}?", quote(fmt::format("{}.{}", key, *name)));
    }
  }
  return unknown_name("key", typed, known);
}

}  // namespace

void Path::add(std::string_view typed, const Json& ruleset) {
  if (typed.empty()) throw Unreadable("a dot needs a name on each side");
  if (steps.size() == kMostSteps) throw Unreadable(fmt::format("it has more than {} parts", kMostSteps));
  if (const auto index = parse_integer(typed); index >= 0 && shape.list && !shape.own_keys) {
    steps.push_back({.index = *index, .key = std::to_string(*index)});
    shape = shape.item();
    return;
  }
  std::optional<std::vector<std::string_view>> known;
  if (!shape.own_keys) {
    known = shape.keys();
  } else if (!shape.anything && !steps.empty() && steps.front().key != "rows") {
    known = declared_keys(steps.back().key, ruleset);
  }
  const auto key = known ? match_name(typed, *known) : typed;
  if (!key) throw Unreadable(why_unknown(typed, *this, *known, ruleset));
  steps.push_back({.key = std::string(*key)});
  shape = shape.member(*key);
}

void Path::add_item() {
  if (!shape.list) throw Unreadable(fmt::format("{} is not a list", quote(heading_of(steps))));
  steps.push_back({.index = kNewItem, .key = std::string(kItemMark)});
  shape = shape.item();
}

std::string heading_of(std::span<const Step> steps) {
  if (steps.empty()) return std::string(kValueHeading);
  std::string heading;
  for (const Step& step : steps) heading.append(heading.empty() || step.key == kItemMark ? "" : ".").append(step.key);
  return heading;
}

std::string pointer_of(std::span<const Step> steps) {
  std::string pointer;
  for (const Step& step : steps) pointer = pointer_to(pointer, step.key);
  return pointer;
}

}  // namespace riposte::tables
