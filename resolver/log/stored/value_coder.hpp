#pragma once

#include <limits>

#include "resolver/log/stored/predictor.hpp"

namespace riposte::stored {

/// The values of a result, in both directions: each method writes its first argument, or reads into it. Reading checks
/// every number against what it indexes, so that damaged bytes only ever throw DamagedBlob.
template <class Coder>
class ValueCoder : public Predictor<Coder> {
 public:
  static constexpr bool kReads = Coder::kReads;

  /// `names` has the text of the symbols that are to be written.
  ValueCoder(Coder& coder, const Names& names) : Predictor<Coder>(coder), coder_(coder), names_(names) {}

  static void set(auto& place, const auto& value) {
    if constexpr (kReads) place = static_cast<std::remove_reference_t<decltype(place)>>(value);
  }

  std::uint64_t bounded(std::uint64_t value, std::uint64_t most, Context topic, Context specific = {},
                        Context general = {}) {
    const auto bits = static_cast<unsigned>(std::bit_width(most));
    const std::uint64_t found = this->predict(value, topic, specific, general, [&] {
      return bits <= kSmallBits ? this->fixed_width(value, bits, topic(0)) : this->literal(value, topic);
    });
    require_intact(found <= most);
    return found;
  }

  /// An integer or an enum, from 0 to `most`.
  void up_to(auto& value, auto most, Context topic, Context specific = {}, Context general = {}) {
    set(value, bounded(static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(most), topic, specific, general));
  }
  void count(auto& value, Context topic, Context specific = {}, Context general = {}) {
    up_to(value, std::numeric_limits<std::remove_cvref_t<decltype(value)>>::max(), topic, specific, general);
  }

  void number(auto& value, Context topic, Context specific = {}, Context general = {}) {
    set(value, Fixed{this->predict(value.micros, topic, specific, general,
                                   [&] { return this->literal(value, topic).micros; })});
    require_intact(value >= -Fixed::max() && value <= Fixed::max());
  }
  /// For a number that can mostly be worked out.
  void expected(auto& value, Fixed likely, Context topic, Context specific = {}, Context general = {}) {
    if (this->flag(value == likely, topic)) return set(value, likely);
    number(value, topic, specific, general);
  }

  void cell(auto& value, Context topic) {
    Fixed packed = value.packed();
    number(packed, topic);
    set(value, GridCell::unpack(packed));
  }

  void limit_units(std::size_t units) {
    require_intact(units < index_of(UnitId::kNone));
    units_ = units;
  }
  void check_unit(UnitId id, bool optional) const {
    require_intact(id == UnitId::kNone ? optional : index_of(id) < units_);
  }
  void unit(auto& id, bool optional, Context topic, Context specific = {}, Context general = {}) {
    const std::uint64_t found = bounded(id == UnitId::kNone ? 0 : index_of(id) + 1, units_, topic, specific, general);
    set(id, found == 0 ? UnitId::kNone : static_cast<UnitId>(found - 1));
    check_unit(id, optional);
  }

  void text(auto& value) { set(value, coder_.text(value, this->literal(value.size(), kTextTopic))); }

  /// Symbols are numbered from 1 as they first come, and their text is coded then. Returns that number, for use in
  /// contexts.
  std::uint64_t name(auto& symbol, Context topic, Context specific = {}, Context general = {}) {
    const std::uint64_t value = kReads ? 0 : number_of(symbol);
    const bool is_new = value > last_name_;
    const std::int64_t guessable = is_new ? kNeverGuessed : static_cast<std::int64_t>(value);
    const std::uint64_t found = this->predict(guessable, topic, specific, general, [&] {
      if (!this->flag(is_new, topic(kTextTopic.hash))) return this->literal(value, topic);
      if constexpr (kReads) {
        text(read_names_.emplace_back());
      } else {
        text(names_[symbol]);
      }
      return ++last_name_;
    });
    require_intact(found <= last_name_);
    set(symbol, found);
    return found;
  }
  Names names_so_far() const { return {nullptr, read_names_}; }
  Names take_names() { return {nullptr, std::move(read_names_)}; }

  void hex(auto& digits) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    const std::uint64_t size = this->literal(digits.size(), kTextTopic);
    for (std::uint64_t i = 0; i < size; ++i) {
      const std::uint64_t digit = this->direct_bits(kReads ? 0 : digits[i] - (digits[i] <= '9' ? '0' : 'a' - 10), 4);
      if constexpr (kReads) digits += kDigits[digit];
    }
  }

  std::size_t length(std::size_t size, Context topic, Context specific = {}, Context general = {}) {
    return bounded(size, std::numeric_limits<std::int32_t>::max(), topic, specific, general);
  }

  /// Reading grows the list item by item, so a damaged count runs out of bytes before it takes much memory.
  static void run(auto& slice, std::uint64_t size, auto& items, const auto& each) {
    if constexpr (kReads) {
      slice.begin = items.size();
      for (std::uint64_t i = 0; i < size; ++i) each(items.emplace_back());
      slice.end = items.size();
    } else {
      for (std::uint32_t i = slice.begin; i < slice.end; ++i) each(items.data()[i]);
    }
  }
  void slice(auto& slice, auto& items, Context topic, Context specific, Context general, const auto& each) {
    run(slice, length(slice.size(), topic, specific, general), items, each);
  }
  void list(auto& items, Context topic, Context specific, const auto& each) {
    Slice all{0, static_cast<std::uint32_t>(items.size())};
    slice(all, items, topic, specific, {}, each);
  }

 private:
  static constexpr Context kTextTopic = Context{}(0);

  std::uint64_t number_of(Symbol symbol) {
    if (symbol == Symbol::kNone) return 0;
    if (numbers_.empty()) numbers_.resize(names_.size());
    if (numbers_[symbol] == 0) numbers_[symbol] = last_name_ + 1;
    return numbers_[symbol];
  }

  Coder& coder_;
  const Names& names_;
  IdVector<Symbol, std::uint32_t> numbers_;
  Names::Table read_names_{""};
  std::uint64_t last_name_ = 0;
  std::size_t units_ = 0;
};

}  // namespace riposte::stored
