#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/core/dice.hpp"
#include "resolver/json/json.hpp"

namespace riposte::test {

/// Each rule's alternatives. In one, `<name>` stands for a random alternative of that rule, `<name?>` for that or
/// nothing, and `<name+>` for one to three of them with commas between. A name starts with a lowercase letter.
using Grammar = std::map<std::string, std::vector<std::string_view>, std::less<>>;

std::string expand(const Grammar& grammar, std::string_view text, Dice& dice);

void add_alternatives(Grammar& grammar, const Grammar& more);

/// Adds the members that an object lacks, at any depth.
void merge_into(Json& object, const Json& more);

/// The same for each unit of a request, with an expansion of its own.
void merge_into_units(Json& request, const Grammar& grammar, std::string_view text, Dice& dice);

}  // namespace riposte::test
