#include "resolver/testing/forced_dice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace riposte::testing {
namespace {

Fixed read_chance(const Input& input) { return Fixed::from_bool(input.boolean().value_or(false)); }

Fixed read_random(const Input& input) {
  constexpr auto kEnds = std::to_array<std::string_view>({"lowest", "highest"});
  if (input.json().is_string()) return input.choice("word", kEnds) == 0 ? -Fixed::max() : Fixed::max();
  return Fixed::from_whole(input.whole(1 - Fixed::kMaxWhole, Fixed::kMaxWhole - 1).value_or(0));
}

Fixed read_pick(const Input& input) {
  constexpr auto kEnds = std::to_array<std::string_view>({"first", "last"});
  if (input.json().is_string()) return input.choice("word", kEnds) == 0 ? kZero : kOne;
  const Fixed share = input.number().value_or(kZero);
  if (share < kZero || share > kOne) input.fail_type(R"("first", "last" or a number from 0 to 1)");
  return share;
}

ForcedRolls read_rolls(const std::optional<Input>& input, Fixed (*read_one)(const Input&)) {
  if (!input) return {};
  ForcedRolls rolls{.pointer = input->pointer(), .repeats = !input->json().is_array()};
  for (const Input& item : rolls.repeats ? std::vector{*input} : input->items()) rolls.values.push_back(read_one(item));
  return rolls;
}

}  // namespace

DiceScript read_dice(const Input& input) {
  if (!input.json().is_object()) {
    input.fail_type(R"(an object, such as {"chance": true})");
    return {};
  }
  InputObject kinds{input};
  DiceScript script{read_rolls(kinds.optional("chance"), read_chance),
                    read_rolls(kinds.optional("random"), read_random), read_rolls(kinds.optional("pick"), read_pick)};
  kinds.finish();
  return script;
}

void ForcedDice::seek(std::uint64_t rolls) {
  const Position before = history_.at(rolls);
  history_.resize(rolls + 1);
  history_.push_back(before);
}

const Fixed* ForcedDice::take(Kind kind) {
  const ForcedRolls& rolls = script_[kind];
  const std::size_t place = rolls.repeats ? 0 : history_.back().taken[kind]++;
  return place < rolls.values.size() ? &rolls.values[place] : nullptr;
}

bool ForcedDice::chance(Fixed probability) {
  const Fixed* succeeds = take(kChance);
  return succeeds != nullptr ? *succeeds != kZero : history_.back().seeded.chance(probability);
}

std::int64_t ForcedDice::offset_from(std::int64_t least, std::int64_t count) {
  const Fixed* number = take(kRandom);
  if (number == nullptr) return history_.back().seeded.below(count);
  const std::int64_t offset = std::clamp<std::int64_t>(number->whole() - least, 0, count - 1);
  if (abs(*number) != Fixed::max() && least + offset != number->whole() && impossible_.empty())
    impossible_ = fmt::format("random({}, {}) can't give {}", least, least + count - 1, number->text());
  return offset;
}

std::int64_t ForcedDice::below(std::int64_t count) {
  const Fixed* share = take(kPick);
  if (share == nullptr) return history_.back().seeded.below(count);
  return std::min(static_cast<std::int64_t>(Int128{share->micros} * count / Fixed::kScale), count - 1);
}

void ForcedDice::check(Faults& failures) const {
  if (!impossible_.empty()) failures.add(script_[kRandom].pointer, impossible_);
  for (std::size_t kind = 0; kind < script_.size(); ++kind) {
    const ForcedRolls& rolls = script_[kind];
    if (rolls.repeats || history_.back().taken[kind] >= rolls.values.size()) continue;
    failures.add(rolls.pointer, fmt::format("expected at least {} such rolls, got {}", rolls.values.size(),
                                            history_.back().taken[kind]));
  }
}

}  // namespace riposte::testing
