#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "resolver/core/extensions.hpp"

namespace riposte {

/// A vector of plain values. The engine reads, marks and cuts back heights at every step: here each is one load or
/// store, where a `std::vector` would divide and branch.
template <class Item>
  requires std::is_trivially_destructible_v<Item>
class PodVector {
 public:
  PodVector() = default;
  PodVector(const PodVector& other) { *this = other; }
  PodVector(PodVector&& other) noexcept { *this = std::move(other); }
  ~PodVector() { ::operator delete(items_); }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each item is then assigned to itself
  PodVector& operator=(const PodVector& other) {
    // Most are so short that a call to copy them would cost more than this loop.
    Item* place = overwrite(other.size_);
    for (const Item& item : other) *place++ = item;
    return *this;
  }
  PodVector& operator=(PodVector&& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }

  bool operator==(const PodVector& other) const { return std::ranges::equal(*this, other); }

  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  Item* data() { return items_; }
  const Item* data() const { return items_; }
  Item* begin() { return items_; }
  Item* end() { return items_ + size_; }
  const Item* begin() const { return items_; }
  const Item* end() const { return items_ + size_; }
  Item& operator[](std::size_t place) { return items_[checked(place)]; }
  const Item& operator[](std::size_t place) const { return items_[checked(place)]; }
  Item& front() { return (*this)[0]; }
  const Item& front() const { return (*this)[0]; }
  Item& back() { return (*this)[size_ - 1]; }

  /// The arguments may refer to items.
  template <class... Arguments>
  [[gnu::always_inline]] Item& emplace_back(const Arguments&... arguments) {
    if (rarely(size_ == capacity_)) return grow_with(Item(arguments...));
    return *new (items_ + size_++) Item(arguments...);
  }
  /// By value, so that an item which is made for it need never be in memory of its own.
  [[gnu::always_inline]] Item& push_back(Item item) {
    if (rarely(size_ == capacity_)) grow_to(size_ + 1);
    return *new (items_ + size_++) Item(item);
  }
  /// These two work from the end, near which the place mostly is.
  void insert(std::size_t place, Item item) {
    for (Item* one = &push_back(item); one != items_ + place; --one) std::swap(*one, one[-1]);
  }
  void erase(const Item* unwanted) {
    Item* one = items_ + --size_;
    for (Item moving = *one; one != unwanted;) std::swap(moving, *--one);
  }

  /// They must not be its own.
  void append(const Item* items, std::size_t count) {
    reserve(size_ + count);
    std::uninitialized_copy_n(items, count, items_ + size_);
    size_ += static_cast<std::uint32_t>(count);
  }
  void reserve(std::size_t size) {
    if (rarely(size > capacity_)) grow_to(size);
  }
  /// Makes it so many items, for the caller to write.
  Item* overwrite(std::size_t size) {
    reserve(size);
    size_ = static_cast<std::uint32_t>(size);
    return items_;
  }
  void pop_back() { size_ = checked(size_ - 1); }
  void clear() { size_ = 0; }
  /// Leaves at most so many.
  void cut_back(std::size_t size) { size_ = std::min(size_, static_cast<std::uint32_t>(size)); }
  /// Keeps the first `floor` items, whatever `unwanted` says of them.
  void erase_above(std::size_t floor, const auto& unwanted) {
    size_ = std::remove_if(begin() + floor, end(), unwanted) - begin();
  }

 private:
  std::size_t checked(std::size_t place) const {
    assert(place < size_);
    return place;
  }

  [[gnu::noinline, gnu::cold]] Item& grow_with(const Item& item) { return push_back(item); }
  [[gnu::noinline, gnu::cold]] void grow_to(std::size_t size) {
    const std::size_t capacity = std::max<std::size_t>(size, 2 * capacity_ + 8);
    auto* const items = static_cast<Item*>(::operator new(capacity * sizeof(Item)));
    std::uninitialized_copy_n(items_, size_, items);
    ::operator delete(std::exchange(items_, items));
    capacity_ = capacity;
  }

  Item* items_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace riposte
