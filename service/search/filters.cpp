#include "service/search/filters.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/battles/battle_store.hpp"

namespace riposte {
namespace {

using Complaint = std::optional<std::string>;

constexpr std::size_t kMostValues = 16;

std::string must_be(std::string_view wanted, std::string_view value) {
  return fmt::format("must be {}, not {}", wanted, quote(value));
}

Complaint add(std::vector<std::string>& values, std::string_view value) {
  if (values.size() == kMostValues) return fmt::format("takes at most {} values", kMostValues);
  values.emplace_back(value);
  return std::nullopt;
}

Complaint set(std::string& slot, std::string_view value) {
  if (!slot.empty()) return "takes only one value";
  slot = value;
  return std::nullopt;
}

Complaint set_word(std::string& slot, std::string_view value, const std::array<std::string_view, 3>& words) {
  if (std::ranges::count(words, value) > 0) return set(slot, value);
  return must_be(fmt::format("'{}', '{}' or '{}'", words[0], words[1], words[2]), value);
}

Complaint set_time(std::optional<Time>& slot, std::string_view value) {
  if (slot) return "takes only one value";
  slot = parse_time(value);
  if (!slot) return must_be("a time such as 2030-01-31T12:00:00Z", value);
  return std::nullopt;
}

Complaint set_ruleset(std::string& slot, std::string_view value) {
  const std::size_t at = value.find('@');
  if (at == std::string_view::npos) return set(slot, value);
  const std::int64_t version = parse_integer(value.substr(at + 1)).value_or(0);
  if (at == 0 || version < 1) return must_be("a name, a name and version such as 'live@3', or a hash", value);
  return set(slot, fmt::format("{}@{}", value.substr(0, at), version));
}

}  // namespace

Complaint add_filter(BattleFilter& filter, std::string_view name, std::string_view value) {
  // An empty value is most often a variable that was never set, and must not mean every battle.
  if (value.empty()) return "must not be empty";
  if (name == "participant") return add(filter.participants, value);
  if (name == "template") return add(filter.templates, value);
  if (name == "skill") return add(filter.skills, value);
  if (name == "tag") {
    return value.find(':') == std::string_view::npos ? must_be("KEY:VALUE", value) : add(filter.tags, value);
  }
  if (name == "outcome") return set_word(filter.outcome, value, {"party", "enemy", "draw"});
  if (name == "result") return set_word(filter.result, value, {"won", "lost", "drew"});
  if (name == "status") return set_word(filter.status, value, kBattleStatusNames);
  if (name == "ruleset") return set_ruleset(filter.ruleset, value);
  if (name == "arena") return set(filter.arena, value);
  if (name == "since") return set_time(filter.since, value);
  if (name == "until") return set_time(filter.until, value);
  throw std::logic_error("no filter is named " + quote(name));
}

Complaint check_result_filter(const BattleFilter& filter) {
  return filter.result.empty() || !filter.participants.empty() ? Complaint{}
                                                               : "needs a participant, whose result it is";
}

BattleFilter read_filter(const Input& input) {
  BattleFilter filter;
  InputObject object{input};
  for (const std::string_view name : kFilterNames) {
    const auto given = object.optional(name);
    if (!given) continue;
    const std::vector<Input> values = given->json().is_array() ? given->items() : std::vector{*given};
    if (values.empty()) given->fail("must not be empty");
    for (const Input& value : values) {
      const auto text = value.text();
      if (const Complaint complaint = text ? add_filter(filter, name, *text) : std::nullopt) value.fail(*complaint);
    }
  }
  if (const Complaint complaint = check_result_filter(filter)) input.find("result")->fail(*complaint);
  object.finish();
  return filter;
}

}  // namespace riposte
