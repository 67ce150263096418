#pragma once

#include <charconv>
#include <concepts>
#include <limits>
#include <string>
#include <vector>

#include "resolver/codec/result_blob.hpp"
#include "resolver/codec/text_buffer.hpp"

// The two directions of the stored form, with the same methods. Every integer is a base-128 varint.
namespace riposte::codec {

class BlobWriter {
 public:
  BlobWriter(std::string& bytes, const Names& names, std::size_t expected)
      : out_(bytes, expected), renumbered_(names.size()) {}

  void operator()(const auto&... values) { (put(values), ...); }
  void unit(UnitId id, bool /*optional*/) { put(id); }
  void limit_units(std::size_t /*count*/) {}

  void list(const auto& items, const auto& each) {
    put(items.size());
    for (const auto& item : items) each(item);
  }
  void slice(Slice slice, const auto& items, const auto& each) {
    list(std::span{items}.subspan(slice.begin, slice.size()), each);
  }

  void hex(const std::string& digits) {
    put(digits.size() / 2);
    for (std::size_t i = 0; i + 1 < digits.size(); i += 2) {
      unsigned char byte = 0;
      std::from_chars(&digits[i], &digits[i] + 2, byte, 16);
      out_ << static_cast<char>(byte);
    }
  }

  /// The symbols written, which were numbered from 1 in this order.
  std::vector<Symbol> take_used_names() { return std::move(used_); }

 private:
  void put(std::integral auto number) {
    auto rest = static_cast<std::uint64_t>(number);
    for (; rest >= 0x80; rest >>= 7U) out_ << static_cast<char>(rest | 0x80U);
    out_ << static_cast<char>(rest);
  }
  void put(GridCell cell) { put(cell.packed()); }
  void put(Place place) { put(index_of(place)); }
  void put(Side side) { put(index_of(side)); }
  void put(InstanceId instance) { put(index_of(instance)); }
  void put(UnitId unit) { put(unit == UnitId::kNone ? 0 : index_of(unit) + 1); }

  void put(const std::string& text) {
    put(text.size());
    out_ << text;
  }

  void put(Symbol symbol) {
    if (symbol != Symbol::kNone && renumbered_[symbol] == 0) {
      used_.push_back(symbol);
      renumbered_[symbol] = used_.size();
    }
    put(renumbered_[symbol]);
  }

  /// The whole part, with a bit for the sign and one for whether a fraction follows.
  void put(Fixed number) {
    const auto size = static_cast<std::uint64_t>(abs(number).micros);
    const std::uint64_t fraction = size % Fixed::kScale;
    put(size / Fixed::kScale << 2U | (number < kZero ? 2U : 0U) | (fraction != 0 ? 1U : 0U));
    if (fraction != 0) put(fraction);
  }

  TextBuffer out_;
  IdVector<Symbol, std::uint32_t> renumbered_;
  std::vector<Symbol> used_;
};

/// Checks every number against what it indexes, so that damaged bytes only ever throw DamagedBlob.
class BlobReader {
 public:
  explicit BlobReader(std::string_view bytes) : bytes_(bytes) {}

  static void require(bool holds) {
    if (!holds) throw DamagedBlob("the stored log is damaged");
  }
  bool at_end() const { return bytes_.empty(); }

  void operator()(auto&... values) { (get(values), ...); }
  void limit_units(std::size_t count) {
    require(count < index_of(UnitId::kNone));
    units_ = count;
  }
  void unit(UnitId& id, bool optional) {
    const std::uint64_t number = varint(units_);
    require(optional || number != 0);
    id = number == 0 ? UnitId::kNone : static_cast<UnitId>(number - 1);
  }

  void list(auto& items, const auto& each) {
    for (std::uint64_t count = varint(bytes_.size()); count > 0; --count) each(items.emplace_back());
  }
  void slice(Slice& slice, auto& items, const auto& each) {
    slice.begin = items.size();
    list(items, each);
    slice.end = items.size();
  }

  void hex(std::string& digits) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    for (const unsigned char byte : text()) digits += {kDigits[byte >> 4U], kDigits[byte & 15U]};
  }

  Names read_names() {
    Names::Table table{""};
    list(table, [&](std::string& name) { get(name); });
    last_name_ = table.size() - 1;
    return {nullptr, std::move(table)};
  }

 private:
  std::uint64_t varint(std::uint64_t most) {
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(!bytes_.empty() && shift < 64);
      const auto byte = static_cast<unsigned char>(bytes_.front());
      bytes_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    require(number <= most);
    return number;
  }

  std::string_view text() {
    const std::uint64_t size = varint(bytes_.size());
    require(size <= bytes_.size());
    const std::string_view found = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
    return found;
  }

  template <std::integral Integer>
  void get(Integer& number) {
    number = static_cast<Integer>(varint(std::numeric_limits<Integer>::max()));
  }
  void get(GridCell& cell) {
    Fixed packed;
    get(packed);
    cell = GridCell::unpack(packed);
  }
  void get(Place& place) { place = static_cast<Place>(varint(index_of(Place::kGone))); }
  void get(Side& side) { side = static_cast<Side>(varint(1)); }
  void get(InstanceId& instance) {
    instance = static_cast<InstanceId>(varint(std::numeric_limits<std::uint32_t>::max()));
  }
  void get(UnitId& id) { unit(id, false); }
  void get(std::string& value) { value = text(); }
  void get(Symbol& symbol) { symbol = static_cast<Symbol>(varint(last_name_)); }

  void get(Fixed& number) {
    const std::uint64_t head = varint(Fixed::kMaxWhole << 2U | 3U);
    const auto size =
        static_cast<std::int64_t>((head >> 2U) * Fixed::kScale + ((head & 1U) != 0 ? varint(Fixed::kScale - 1) : 0));
    number = {(head & 2U) != 0 ? -size : size};
  }

  std::string_view bytes_;
  std::size_t units_ = 0;
  std::size_t last_name_ = 0;
};

}  // namespace riposte::codec
