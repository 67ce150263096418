// The program's `new` and `delete`, which keep freed blocks by core.
//
// malloc keeps them by thread. A request's thread sleeps through dozens of other requests, and so would find its blocks
// out of the processor's cache, or in another core's. Every block here is one of malloc's, so either can take the
// other's.

#include <malloc.h>
#include <sched.h>

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace riposte {
namespace {

/// Sizes rise as malloc's do up to here, by 16 from 8, and then by four steps to each doubling.
constexpr std::size_t kSmallSizes = 64;
constexpr std::size_t kSizes = kSmallSizes + 28;

constexpr std::size_t size_numbered(std::size_t number) {
  if (number < kSmallSizes) return 16 * number + 8;
  return (4 + number % 4) << ((number - kSmallSizes) / 4 + 8);
}

/// The number of the largest size that fits in a block, which has at least 8 bytes.
constexpr std::size_t number_within(std::size_t bytes) {
  if (bytes < size_numbered(kSmallSizes)) return (bytes - 8) / 16;
  const std::size_t shift = std::bit_width(bytes) - 3;
  return kSmallSizes + 4 * (shift - 8) + (bytes >> shift) - 4;
}

constexpr std::size_t number_holding(std::size_t bytes) { return bytes <= 24 ? 1 : number_within(bytes - 1) + 1; }

static_assert([] {
  for (std::size_t number = 1; number < kSizes; ++number) {
    const std::size_t size = size_numbered(number);
    if (number_within(size) != number || number_holding(size) != number || number_holding(size + 1) != number + 1)
      return false;
  }
  return true;
}());

/// Few large ones, so that a core holds at most 4 MB.
constexpr std::size_t most_kept(std::size_t number) { return number < 16 ? 255 : number < kSmallSizes ? 16 : 4; }

/// Where each size's blocks start in a heap.
constexpr auto kFirstPlaces = [] {
  std::array<std::uint16_t, kSizes + 1> places{};
  for (std::size_t number = 0; number < kSizes; ++number)
    places[number + 1] = static_cast<std::uint16_t>(places[number] + most_kept(number));
  return places;
}();

struct alignas(64) CoreHeap {
  std::atomic_flag is_in_use;
  std::array<std::uint8_t, kSizes> counts{};
  /// Not a chain through the blocks themselves, since reading one would wait for memory.
  std::array<void*, kFirstPlaces.back()> blocks{};
};

constinit std::array<CoreHeap, 128> heaps;

/// Nobody waits: a thread may have been put aside, or moved to another core, while it was using this one's heap.
bool with_list(std::size_t number, const auto& change) {
  CoreHeap& heap = heaps[static_cast<unsigned>(sched_getcpu()) % heaps.size()];
  if (heap.is_in_use.test_and_set(std::memory_order_acquire)) return false;
  const bool is_done = change(&heap.blocks[kFirstPlaces[number]], heap.counts[number]);
  heap.is_in_use.clear(std::memory_order_release);
  return is_done;
}

void* take_block(std::size_t bytes) {
  void* block = nullptr;
  if (const std::size_t number = number_holding(bytes); number < kSizes) {
    const auto pop = [&](void** kept, std::uint8_t& count) {
      if (count == 0) return false;
      block = kept[--count];
      return true;
    };
    if (with_list(number, pop)) return block;
    bytes = size_numbered(number);
  }
  block = std::malloc(bytes);
  if (block == nullptr) throw std::bad_alloc{};
  return block;
}

void give_block(void* block, std::size_t number) {
  const auto push = [&](void** kept, std::uint8_t& count) {
    if (count == most_kept(number)) return false;
    kept[count++] = block;
    return true;
  };
  if (number >= kSizes || !with_list(number, push)) std::free(block);
}

}  // namespace
}  // namespace riposte

void* operator new(std::size_t bytes) { return riposte::take_block(bytes); }

void operator delete(void* block) noexcept {
  if (block != nullptr) riposte::give_block(block, riposte::number_within(malloc_usable_size(block)));
}

void operator delete(void* block, std::size_t bytes) noexcept {
  if (block != nullptr) riposte::give_block(block, riposte::number_holding(bytes));
}
