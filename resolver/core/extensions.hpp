#pragma once

#include <bit>
#include <cstdint>

// Every compiler extension that the resolver uses is chosen here, and has standard C++ beside it. Defining
// RIPOSTE_STANDARD_CPP takes the standard paths. The `gnu::` attributes need none, since a compiler may ignore them.
// WebAssembly has no instruction for any of these, and runs the standard paths faster than clang's emulation.
#if defined(__GNUC__) && !defined(__wasm__) && !defined(RIPOSTE_STANDARD_CPP)
#define RIPOSTE_GNU_EXTENSIONS
#endif

#if defined(RIPOSTE_GNU_EXTENSIONS) && defined(__SIZEOF_INT128__)
namespace riposte {
__extension__ using Int128 = __int128;
}
#else
#include "resolver/core/soft_int128.hpp"
namespace riposte {
using Int128 = SoftInt128;
}
#endif

// Jumps to the label that is named like the enumerator `op`. `LIST` applies its argument to each name.
#ifdef RIPOSTE_GNU_EXTENSIONS
// The compiler copies this jump to the end of each op, where it is far easier to predict than a `switch`.
#define RIPOSTE_LABEL(name) &&name,  // NOLINT(bugprone-macro-parentheses)
#define RIPOSTE_GO_TO(op, LIST)                         \
  static const std::array kLabels{LIST(RIPOSTE_LABEL)}; \
  goto* kLabels[index_of(op)]
#else
#define RIPOSTE_LABEL(name) \
  case decltype(wanted)::name: goto name;
#define RIPOSTE_GO_TO(op, LIST) \
  switch (auto wanted = op; wanted) { LIST(RIPOSTE_LABEL) }
#endif

namespace riposte {

/// Each gives its condition, and has the compiler lay out the other case apart, so that the usual way takes fewer lines
/// of the code cache. Wrap each part of an `&&` or `||` by itself. Only an `always_inline` function can return one.
[[gnu::always_inline]] constexpr bool rarely(const auto& condition) {
#ifdef RIPOSTE_GNU_EXTENSIONS
  return __builtin_expect_with_probability(long{static_cast<bool>(condition)}, 0, 0.99) != 0;
#else
  return static_cast<bool>(condition);
#endif
}
[[gnu::always_inline]] constexpr bool usually(const auto& condition) { return !rarely(!condition); }

/// `b` must be below 2 to the 63rd.
[[gnu::always_inline]] constexpr std::uint64_t high_word_of_product(std::uint64_t a, std::uint64_t b) {
#if defined(RIPOSTE_GNU_EXTENSIONS) && defined(__SIZEOF_INT128__)
  return static_cast<std::uint64_t>(__uint128_t{a} * b >> 64U);
#else
  return static_cast<std::uint64_t>((Int128{a} * b) >> 64U);
#endif
}

/// `sum` means nothing when this is true.
[[gnu::always_inline]] constexpr bool sum_overflows(std::int64_t a, std::int64_t b, std::int64_t& sum) {
#ifdef RIPOSTE_GNU_EXTENSIONS
  return __builtin_add_overflow(a, b, &sum);
#else
  sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
  return ((a ^ sum) & (b ^ sum)) < 0;
#endif
}

/// `product` means nothing when this is true, which it may also be for a product that just fits.
[[gnu::always_inline]] constexpr bool product_may_overflow(std::int64_t a, std::int64_t b, std::int64_t& product) {
#ifdef RIPOSTE_GNU_EXTENSIONS
  return __builtin_mul_overflow(a, b, &product);
#else
  const auto spare_bits = [](std::int64_t n) { return std::countl_zero(static_cast<std::uint64_t>(n ^ (n >> 63))); };
  product = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
  return spare_bits(a) + spare_bits(b) < 66;
#endif
}

}  // namespace riposte
