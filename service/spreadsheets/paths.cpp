#include "service/spreadsheets/paths.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {
namespace {

constexpr std::size_t kMostSteps = 32;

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
    for (const Json& definition : declared->children()) names.emplace_back(definition.key());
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

[[noreturn]] void fail_column(std::string_view heading, std::string_view reason) {
  throw Unreadable(fmt::format("unknown column {} (a # before its name leaves it out): {}", quote(heading), reason));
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

Path read_path(std::string_view heading, const Shape& entry, const Json& ruleset) {
  Path path{.shape = entry};
  if ((entry.text || entry.list) && folded(heading) == kValueHeading) return path;
  for (const std::string_view part : split(heading, '.')) {
    const std::string_view typed = without_blanks(part);
    if (typed.empty()) fail_column(heading, "a dot needs a name on each side");
    if (path.steps.size() == kMostSteps) fail_column(heading, fmt::format("it has more than {} parts", kMostSteps));
    if (const auto index = parse_integer(typed); index >= 0 && path.shape.list && !path.shape.own_keys) {
      path.steps.push_back({.index = *index, .key = std::to_string(*index)});
      path.shape = path.shape.item();
      continue;
    }
    std::optional<std::vector<std::string_view>> known;
    if (!path.shape.own_keys) {
      known = path.shape.keys();
    } else if (!path.shape.anything && !path.steps.empty() && path.steps.front().key != "rows") {
      known = declared_keys(path.steps.back().key, ruleset);
    }
    const auto key = known ? match_name(typed, *known) : typed;
    if (!key) fail_column(heading, why_unknown(typed, path, *known, ruleset));
    path.steps.push_back({.key = std::string(*key)});
    path.shape = path.shape.member(*key);
  }
  return path;
}

std::string heading_of(std::span<const Step> steps) {
  if (steps.empty()) return std::string(kValueHeading);
  std::string heading;
  for (const Step& step : steps) heading.append(heading.empty() ? "" : ".").append(step.key);
  return heading;
}

std::string pointer_of(std::span<const Step> steps) {
  std::string pointer;
  for (const Step& step : steps) pointer = pointer_to(pointer, step.key);
  return pointer;
}

}  // namespace riposte::tables
