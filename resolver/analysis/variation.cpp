#include "resolver/analysis/variation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "resolver/core/text.hpp"
#include "resolver/rules/state.hpp"

namespace riposte::simulation {
namespace {

std::string key_of(std::string_view token) {
  std::string key{token};
  for (std::size_t at = key.find('~'); at != std::string::npos; at = key.find('~', at + 1)) {
    key.replace(at, 2, key.compare(at, 2, "~1") == 0 ? "/" : "~");
  }
  return key;
}

/// Nothing could refer to a new skill or constant, so one that is missing has been misspelt.
bool is_definition(const std::string& parent, std::string_view key) {
  if (parent == "/ruleset") return key != "battle" && key != "attributes" && key != "states";
  if (parent == "/ruleset/states") return std::ranges::count(kBuiltinStates, key) == 0;
  if (parent == "/ruleset/attributes") return key != "max_hp" && key != "speed";
  return parent.starts_with("/ruleset/") && std::ranges::count(parent, '/') == 2 && parent != "/ruleset/battle";
}

std::string unknown_key(const Json& parent, const std::string& path, std::string_view key) {
  std::vector<std::string_view> keys;
  for (const Json& member : parent.children()) keys.emplace_back(member.key());
  return fmt::format("in {}: {}", quote(path), unknown_name("key", key, keys));
}

/// Follows `rest` from `here`, which is at `path`, and gathers the places that it ends at. Throws InvalidInput.
void open_places(Json& here, const std::string& path, std::string_view rest, std::vector<std::string>& places) {
  if (rest.empty()) {
    if (places.size() < kMostVariedPlaces) return places.push_back(path);
    throw InvalidInput("", fmt::format("too many: the limit is {} places for a pointer", kMostVariedPlaces));
  }
  const std::string_view step = rest.substr(0, rest.find('/', 1));
  const std::string key = key_of(step.substr(1));
  const auto descend = [&](const std::string& name) {
    open_places(*here.find_pointer(pointer_to("", name)), pointer_to(path, name), rest.substr(step.size()), places);
  };
  if (here.find_pointer(pointer_to("", key)) != nullptr) return descend(key);

  if (key == "*" && !here.children().empty()) {
    for (std::size_t i = 0; i < here.children().size(); ++i) {
      descend(here.is_array() ? std::to_string(i) : here.children()[i].key());
    }
    return;
  }
  if (here.is_null() && (key == "*" || key == "0")) {
    throw InvalidInput("", quote(path) + " is not written there; if it is inherited, point at where it comes from");
  }
  if (here.is_null()) here.assign(Json::object());
  if (!here.is_object() || key == "*")
    throw InvalidInput("", fmt::format("{} has no item {}", quote(path), quote(key)));
  if (is_definition(path, key)) throw InvalidInput("", unknown_key(here, path, key));
  here.set(key, {});
  descend(key);
}

}  // namespace

Variation::Variation(Json battle, RulesetChoice rules) : battle_(std::move(battle)), rules_(std::move(rules)) {
  battle_.erase("ruleset");
}

bool Variation::add(const Input& pointer) try {
  constexpr auto kRoots = std::to_array<std::string_view>({"/ruleset/", "/party/", "/enemy/", "/encounter/"});
  constexpr std::ptrdiff_t kMostKeys = 100;
  const std::optional<std::string_view> text = pointer.text();
  if (!text) return false;
  if (std::ranges::none_of(kRoots, [&](std::string_view root) { return text->starts_with(root); })) {
    throw InvalidInput(
        "", "must be a JSON Pointer that starts with /ruleset/, /party/, /enemy/ or /encounter/, not " + quote(*text));
  }
  if (std::ranges::count(*text, '/') > kMostKeys) {
    throw InvalidInput("", fmt::format("too long: the limit is {} keys in a pointer", kMostKeys));
  }
  if (text->starts_with(kRoots[0]) && !varies_rules()) battle_.set("ruleset", Json::parse(rules_.compiled->text));
  std::vector<std::string> opened;
  open_places(battle_, "", *text, opened);

  // With a slash after each, a place sorts just before those within it.
  std::vector<std::string> all;
  places_.push_back(std::move(opened));
  for (const auto& group : places_) {
    for (const std::string& place : group) all.push_back(place + "/");
  }
  std::ranges::sort(all);
  const auto holds = [](const std::string& outer, const std::string& inner) { return inner.starts_with(outer); };
  if (std::ranges::adjacent_find(all, holds) == all.end()) return true;
  places_.pop_back();
  throw InvalidInput("", "an earlier pointer already varies this place");
} catch (const InvalidInput& error) {
  pointer.fail(error.faults().front().detail);
  return false;
}

std::optional<Request> Variation::read(std::span<const Json> values, Faults& faults) const {
  Json battle = battle_;
  for (std::size_t i = 0; i < places_.size(); ++i) {
    for (const std::string& place : places_[i]) battle.find_pointer(place)->assign(values[i]);
  }
  const Input changed{battle, faults};
  return varies_rules() ? read_request(changed) : read_request(changed, rules_);
}

}  // namespace riposte::simulation
