#include "resolver/testing/pattern.hpp"

#include <algorithm>

namespace riposte::testing {

std::string Range::text() const {
  if (min == max) return min.text();
  if (min == Range{}.min) return "at most " + max.text();
  return max == Range{}.max ? "at least " + min.text() : min.text() + " to " + max.text();
}

Range read_range(const Input& input) {
  Range range;
  if (!input.json().is_object()) {
    range.min = range.max = input.number().value_or(kZero);
    return range;
  }
  InputObject bounds{input};
  if (const auto min = bounds.optional("min")) range.min = min->number().value_or(range.min);
  if (const auto max = bounds.optional("max")) range.max = max->number().value_or(range.max);
  bounds.finish();
  if (!input.has("min") && !input.has("max")) input.fail("give 'min', 'max' or both");
  if (range.min > range.max) input.fail("'min' is above 'max'");
  return range;
}

bool matches(const Json& pattern, const Json& actual) {
  if (pattern.is_array())
    return actual.is_array() && std::ranges::equal(pattern.children(), actual.children(), matches);
  if (!pattern.is_object()) return !actual.is_array() && !actual.is_object() && pattern.text() == actual.text();
  if (actual.is_number()) {
    Faults faults;
    const Range range = read_range(Input{pattern, faults});
    return faults.count() == 0 && range.holds(Fixed::parse(actual.text()).value_or(Fixed::max()));
  }
  return actual.is_object() && std::ranges::all_of(pattern.children(), [&](const Json& wanted) {
           const Json* found = actual.find(wanted.key());
           return wanted.is_null() || (found != nullptr && matches(wanted, *found));
         });
}

Json part_like(const Json& pattern, const Json& actual) {
  if (pattern.is_array() && actual.is_array() && !pattern.children().empty()) {
    Json items = Json::array();
    for (const Json& item : actual.children())
      items.push_back(
          part_like(pattern.children()[std::min(items.children().size(), pattern.children().size() - 1)], item));
    return items;
  }
  if (!pattern.is_object() || !actual.is_object()) return actual;
  Json part = Json::object();
  for (const Json& wanted : pattern.children()) {
    if (const Json* found = actual.find(wanted.key())) part.set(wanted.key(), part_like(wanted, *found));
  }
  return part;
}

}  // namespace riposte::testing
