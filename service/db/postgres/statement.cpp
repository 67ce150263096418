#include "service/db/postgres/statement.hpp"

#include <array>
#include <bit>
#include <span>

#include "service/base/encoding.hpp"

namespace riposte::postgres {
namespace {

// From the catalog pg_type, where they never change.
constexpr Oid kBytea = 17;
constexpr Oid kInt8 = 20;
constexpr Oid kText = 25;
constexpr Oid kFloat8 = 701;
constexpr Oid kTextArray = 1009;
constexpr Oid kInt8Array = 1016;
constexpr Oid kNumeric = 1700;

/// A JSON string may hold a NUL, and PostgreSQL's text may not. So the bytes 0 and 1 are stored as 1 1 and 1 2, which
/// keeps the order of texts.
constexpr char kEscape = 1;

void append_escaped(std::string& bytes, std::string_view text) {
  for (const char c : text) {
    const bool is_special = c == 0 || c == kEscape;
    if (is_special) bytes += kEscape;
    bytes += is_special ? static_cast<char>(c + 1) : c;
  }
}

std::string unescaped(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; (at = bytes.find(kEscape)) != std::string_view::npos && at + 1 < bytes.size();) {
    text.append(bytes.substr(0, at)) += static_cast<char>(bytes[at + 1] - 1);
    bytes.remove_prefix(at + 2);
  }
  return text.append(bytes);
}

struct Encoder {
  std::string& bytes;

  Oid operator()(std::monostate /*null*/) const { return 0; }
  Oid operator()(std::int64_t number) const {
    for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
    return kInt8;
  }
  Oid operator()(double number) const {
    (*this)(std::bit_cast<std::int64_t>(number));
    return kFloat8;
  }
  Oid operator()(std::string_view text) const {
    const std::size_t start = bytes.size();
    append_escaped(bytes, text);
    if (!is_plain_text(std::string_view{bytes}.substr(start))) throw std::invalid_argument("a text is not UTF-8");
    return kText;
  }
  Oid operator()(Blob blob) const {
    bytes += blob.bytes;
    return kBytea;
  }
  /// Its dimensions, whether it has nulls, its items' type, its length and its first index; then each item's size and
  /// bytes.
  template <typename Item>
  Oid operator()(std::span<const Item> list) const {
    constexpr bool kIsText = std::is_same_v<Item, std::string>;
    const auto append_int4 = [&](std::size_t number) {
      for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
    };
    for (const std::size_t field : std::array<std::size_t, 5>{1, 0, kIsText ? kText : kInt8, list.size(), 1})
      append_int4(field);
    for (const Item& item : list) {
      std::string encoded;
      Encoder{encoded}(item);
      append_int4(encoded.size());
      bytes += encoded;
    }
    return kIsText ? kTextArray : kInt8Array;
  }
};

/// Signed, with its high byte first, and of any width up to 8.
std::int64_t big_endian(std::string_view bytes) {
  std::uint64_t bits = !bytes.empty() && (bytes[0] & 0x80) != 0 ? ~std::uint64_t{0} : 0;
  for (const unsigned char byte : bytes) bits = bits << 8U | byte;
  return static_cast<std::int64_t>(bits);
}

/// The whole part of a `numeric`, which is what a sum of integers is: four 16-bit fields, then digits in base 10,000.
std::int64_t whole_numeric(std::string_view bytes) {
  const auto field = [&](std::int64_t index) { return big_endian(bytes.substr(2 * index, 2)); };
  const std::int64_t digits = field(0);
  const std::int64_t weight = field(1);
  std::int64_t number = 0;
  for (std::int64_t i = 0; i <= weight; ++i) number = number * 10'000 + (i < digits ? field(4 + i) : 0);
  return field(2) == 0 ? number : -number;
}

class ResultRow final : public Row {
 public:
  ResultRow(const PGresult& result, int row) : result_(&result), row_(row) {}

  bool is_null(int column) const override { return PQgetisnull(result_, row_, column) == 1; }
  std::int64_t integer(int column) const override {
    if (is_null(column)) return 0;
    const Oid type = PQftype(result_, column);
    if (type == kFloat8) return static_cast<std::int64_t>(real(column));
    return type == kNumeric ? whole_numeric(bytes(column)) : big_endian(bytes(column));
  }
  double real(int column) const override {
    if (PQftype(result_, column) == kFloat8) return std::bit_cast<double>(big_endian(bytes(column)));
    return static_cast<double>(integer(column));
  }
  std::string text(int column) const override {
    if (PQftype(result_, column) == kInt8 && !is_null(column)) return std::to_string(integer(column));
    return unescaped(bytes(column));
  }
  std::string blob(int column) const override { return std::string{bytes(column)}; }

 private:
  std::string_view bytes(int column) const {
    return {PQgetvalue(result_, row_, column), static_cast<std::size_t>(PQgetlength(result_, row_, column))};
  }

  const PGresult* result_;
  int row_;
};

std::string_view raw_bytes(const auto& items) {
  return {reinterpret_cast<const char*>(items.data()), std::span{items}.size_bytes()};
}

}  // namespace

Statement::Statement(std::string_view text, const SqlValues& values) : sql(text) {
  types.reserve(values.size());
  lengths.reserve(values.size());
  for (const SqlValue& parameter : values) {
    const std::size_t start = bytes.size();
    types.push_back(std::visit(Encoder{bytes}, parameter.value));
    lengths.push_back(static_cast<int>(bytes.size() - start));
  }
}

std::string Statement::shape() const { return (sql + '\0').append(raw_bytes(types)); }

std::string Statement::identity() const { return shape().append(raw_bytes(lengths)).append(bytes); }

void visit_rows(const PGresult& result, const Connection::Visitor& visit) {
  for (int row = 0; visit && row < PQntuples(&result); ++row) visit(ResultRow{result, row});
}

std::int64_t integer_at(const PGresult& result, int row) { return ResultRow{result, row}.integer(0); }

std::int64_t rows_changed(PGresult& result) { return parse_integer(PQcmdTuples(&result)).value_or(0); }

}  // namespace riposte::postgres
