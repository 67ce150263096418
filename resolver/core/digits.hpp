#pragma once

#include <array>
#include <cstdint>
#include <cstring>

// Numbers as text, three digits at a time from a table. A log is mostly small numbers, and `std::to_chars` spends a
// mispredicted branch on the length of each. These may spoil up to three bytes past the end that they return.
namespace riposte {

/// Three digits, and how many of them count without the zeros in front.
inline constexpr auto kThousand = [] {
  std::array<char, 4'004> table{};
  for (int i = 0; i < 1'000; ++i) {
    for (int rest = i, place = 2; place >= 0; rest /= 10) table[4 * i + place--] = static_cast<char>('0' + rest % 10);
    table[4 * i + 3] = static_cast<char>(1 + int{i >= 10} + int{i >= 100});
  }
  return table;
}();

[[gnu::always_inline]] inline char* write_three_digits(char* out, std::uint64_t below_thousand) {
  std::memcpy(out, &kThousand[4 * below_thousand], 4);
  return out + 3;
}

char* write_large_whole(char* out, std::uint64_t number);

[[gnu::always_inline]] inline char* write_whole(char* out, std::uint64_t number) {
  if (number >= 1'000) return write_large_whole(out, number);
  const std::size_t length = static_cast<unsigned char>(kThousand[4 * number + 3]);
  std::memcpy(out, &kThousand[4 * number + 3 - length], 4);
  return out + length;
}

}  // namespace riposte
