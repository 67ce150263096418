#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/core/dice.hpp"

namespace riposte::test {

/// Each rule's alternatives. In one, `<name>` stands for a random alternative of that rule, `<name?>` for that or
/// nothing, and `<name+>` for one to three of them with commas between. A name starts with a lowercase letter.
using Grammar = std::map<std::string, std::vector<std::string_view>, std::less<>>;

std::string expand(const Grammar& grammar, std::string_view text, Dice& dice);

}  // namespace riposte::test
