#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>

#include "resolver/core/digits.hpp"
#include "resolver/log/log.hpp"

namespace riposte {

/// Text that is written many times. Its head is copied whole, which takes no call and no branch on its length.
struct Snippet {
  static constexpr std::size_t kHead = 32;

  Snippet() = default;
  explicit Snippet(std::string_view text) : size(text.copy(head.data(), kHead)), rest(text.substr(size)) {}

  std::array<char, kHead> head{};
  std::size_t size = 0;
  std::string rest;
};

/// A log's names as one format spells them, each worked out once.
class Spellings {
 public:
  using Spell = void(std::string& out, std::string_view name);

  Spellings(const Log& log, Spell* spell) : log_(log), spell_(spell), units_(log.unit_ids.size()) {}

  [[gnu::always_inline]] const Snippet& operator[](UnitId unit) {
    Snippet& snippet = units_[unit];
    if (snippet.size == 0) learn(snippet, log_.unit_ids[unit]);
    return snippet;
  }

  [[gnu::always_inline]] const Snippet& operator[](Symbol symbol) {
    auto& [held, snippet] = names_[index_of(symbol) % names_.size()];
    if (held != symbol || snippet.size == 0) learn(snippet, log_.names[held = symbol]);
    return snippet;
  }

 private:
  [[gnu::noinline]] void learn(Snippet& snippet, std::string_view name) {
    scratch_.clear();
    spell_(scratch_, name);
    snippet = Snippet{scratch_};
  }

  const Log& log_;
  Spell* spell_;
  std::string scratch_;
  IdVector<UnitId, Snippet> units_;
  /// A small cache, since a ruleset may have far more names than a battle uses.
  std::array<std::pair<Symbol, Snippet>, 128> names_{};
};

/// Appends many small pieces to a string, at a fraction of what `std::string::append` costs for each.
/// The string has its true length again when the buffer is gone.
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
  [[gnu::always_inline]] TextBuffer& operator<<(const Snippet& snippet) {
    copy(snippet.head.data(), Snippet::kHead, snippet.size);
    if (!snippet.rest.empty()) [[unlikely]] {
      *this << snippet.rest;
    }
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator<<(std::uint32_t number) {
    next_ = write_whole(room(Fixed::kMaxChars), number);
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator<<(Fixed number) {
    next_ = number.write(room(Fixed::kMaxChars));
    return *this;
  }

 private:
  [[gnu::always_inline]] TextBuffer& copy(const char* from, std::size_t size, std::size_t kept) {
    next_ = static_cast<char*>(std::memcpy(room(size), from, size)) + kept;
    return *this;
  }

  [[gnu::always_inline]] char* room(std::size_t size) {
    if (size > static_cast<std::size_t>(end_ - next_)) [[unlikely]] {
      grow(size + text_.size() / 2);
    }
    return next_;
  }

  [[gnu::noinline]] void grow(std::size_t more) {
    const std::size_t used = next_ - text_.data();
    text_.resize(used + more);
    next_ = text_.data() + used;
    end_ = next_ + more;
  }

  std::string& text_;
  char* next_;
  char* end_ = nullptr;
};

}  // namespace riposte
