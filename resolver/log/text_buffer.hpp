#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "resolver/core/digits.hpp"
#include "resolver/log/log.hpp"

namespace riposte {

/// Text with at least `kLeast` bytes that may be read. Copying those takes no call, and no branch on its length.
struct PaddedText {
  static constexpr std::size_t kLeast = 32;

  const char* data = nullptr;
  std::size_t size = 0;
};

/// Text that is written many times.
class Snippet {
 public:
  explicit Snippet(std::string text) : size_(text.size()), padded_(std::move(text)) {
    padded_.resize(std::max(size_, PaddedText::kLeast));
  }

  operator PaddedText() const { return {padded_.data(), size_}; }

 private:
  std::size_t size_;
  std::string padded_;
};

/// A log's names as one format spells them. It keeps the latest, since a ruleset may have far more than a battle uses.
class Spellings {
 public:
  using Spell = void(std::string& out, std::string_view name);

  Spellings(const Log& log, Spell* spell) : log_(log), spell_(spell) {}

  /// Each is good until the next call.
  [[gnu::always_inline]] PaddedText operator[](UnitId unit) { return find(units_, unit); }
  [[gnu::always_inline]] PaddedText operator[](Symbol symbol) { return find(symbols_, symbol); }

 private:
  static constexpr std::size_t kPlaces = 128;
  static constexpr std::size_t kLongestKept = 64;

  using Texts = std::array<std::array<char, kLongestKept>, kPlaces>;

  struct Cache {
    /// One more than the id that each place holds.
    std::array<std::uint32_t, kPlaces> ids{};
    std::array<std::uint8_t, kPlaces> sizes{};
    /// Left unset: most of it is never used.
    std::unique_ptr<Texts> texts{new Texts};
  };

  [[gnu::always_inline]] PaddedText find(Cache& cache, auto id) {
    const std::size_t place = index_of(id) % kPlaces;
    if (rarely(cache.ids[place] != index_of(id) + 1)) return learn(cache, index_of(id), text_of(id));
    return {(*cache.texts)[place].data(), cache.sizes[place]};
  }

  const std::string& text_of(UnitId unit) const { return log_.unit_ids[unit]; }
  const std::string& text_of(Symbol symbol) const { return log_.names[symbol]; }

  [[gnu::noinline]] PaddedText learn(Cache& cache, std::size_t id, std::string_view name) {
    latest_.clear();
    spell_(latest_, name);
    if (latest_.size() > kLongestKept) return {latest_.data(), latest_.size()};
    const std::size_t place = id % kPlaces;
    cache.ids[place] = static_cast<std::uint32_t>(id + 1);
    cache.sizes[place] = static_cast<std::uint8_t>(latest_.copy((*cache.texts)[place].data(), kLongestKept));
    return {(*cache.texts)[place].data(), latest_.size()};
  }

  const Log& log_;
  Spell* spell_;
  std::string latest_;
  Cache units_;
  Cache symbols_;
};

/// Appends many small pieces to a string, at a fraction of what `std::string::append` costs for each.
/// The string has its true length again when the buffer is gone. No call is given the buffer's address, so that it
/// stays in registers in a function that is flattened.
class TextBuffer {
 public:
  TextBuffer(std::string& text, std::size_t expected) : text_(text), next_(text.data() + text.size()) {
    grow(expected);
  }
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;
  ~TextBuffer() { text_.resize(next_ - text_.data()); }

  [[gnu::always_inline]] TextBuffer& operator<<(char c) { return copy(&c, 1, 1); }
  [[gnu::always_inline]] TextBuffer& operator<<(std::string_view piece) {
    return copy(piece.data(), piece.size(), piece.size());
  }
  [[gnu::always_inline]] TextBuffer& operator<<(PaddedText piece) {
    if (rarely(piece.size > PaddedText::kLeast)) return copy(piece.data, piece.size, piece.size);
    return copy(piece.data, PaddedText::kLeast, piece.size);
  }
  [[gnu::always_inline]] TextBuffer& operator<<(std::uint32_t number) {
    next_ = write_whole(room(Fixed::kMaxChars), number);
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator<<(Fixed number) {
    const auto micros = static_cast<std::uint64_t>(number.micros);
    char* const out = room(Fixed::kMaxChars);
    const bool is_plain = number >= kZero && micros % Fixed::kScale == 0;
    next_ = is_plain ? write_whole(out, micros / Fixed::kScale) : number.write(out);
    return *this;
  }

  /// Takes back the last character, if it is this one.
  [[gnu::always_inline]] void drop(char last) { next_ -= next_[-1] == last ? 1 : 0; }

 private:
  /// A piece up to this size fits while `next_` has not passed `limit_`.
  static constexpr std::size_t kSlack = 32;

  [[gnu::always_inline]] TextBuffer& copy(const char* from, std::size_t size, std::size_t kept) {
    char* const out = room(size);
    std::memcpy(out, from, size);
    next_ = out + kept;
    return *this;
  }

  [[gnu::always_inline]] char* room(std::size_t size) {
    if (rarely(size <= kSlack ? next_ > limit_ : size > static_cast<std::size_t>(limit_ + kSlack - next_))) grow(size);
    return next_;
  }

  [[gnu::always_inline]] void grow(std::size_t more) {
    const std::span<char> added = extend(text_, next_, more);
    next_ = added.data();
    limit_ = next_ + added.size() - kSlack;
  }

  [[gnu::noinline]] static std::span<char> extend(std::string& text, const char* end, std::size_t more) {
    const std::size_t used = end - text.data();
    // Resizing clears what it adds, so it adds little. The string's own doubling keeps the copying linear.
    text.resize(used + std::max(more + kSlack, std::min<std::size_t>(used, 4'096)));
    return std::span{text}.subspan(used);
  }

  std::string& text_;
  char* next_;
  char* limit_ = nullptr;
};

}  // namespace riposte
