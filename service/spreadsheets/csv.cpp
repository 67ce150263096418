#include "service/spreadsheets/csv.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"

namespace riposte::tables {
namespace {

std::string to_utf8(std::string_view bytes, const std::string& encoding, std::string_view option) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Unreadable(fmt::format("unknown encoding {}; `iconv --list` names them all", quote(encoding)));
  }
  std::string text(4 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  // Some encodings hold back the last letter, in case an accent follows.
  iconv(converter, nullptr, nullptr, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread == 0 && is_plain_text(text)) return text;
  const auto line = std::ranges::count(std::string_view{text}.substr(0, text.find('\0')), '\n') + 1;
  throw Unreadable(
      fmt::format("the file is not {} (line {}); save it as UTF-8 or xlsx, or name its encoding with {}, "
                  "such as windows-1252, gbk, cp932 or utf-16",
                  printable(encoding), line, option));
}

class CsvParser {
 public:
  CsvParser(char delimiter, Allowance& cells) : cells_(cells) {
    csv_init(&parser_, kStrict);
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, 1U << 16U);
  }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser() { csv_free(&parser_); }

  /// Hands over each row that has something in it, until `take` gives false.
  void parse(std::string_view text, const std::function<bool(Row&&)>& take) {
    constexpr std::size_t kPiece = 4'096;
    for (bool more = true; more;) {
      more = !text.empty();
      if (more) {
        text.remove_prefix(feed(text.substr(0, kPiece)));
      } else if (csv_fini(&parser_, on_field, on_row_end, this) != 0) {
        fail("this cell opens a quote that is never closed");
      }
      // Here and not in the callbacks, since an exception must not pass through C.
      cells_.spend(std::exchange(new_cells_, 0), 0);
      for (Row& row : std::exchange(finished_, {})) {
        if (!take(std::move(row))) return;
      }
      if (stray_quote_) fail(R"(text follows this cell's closing quote; inside quotes, write " as "")");
    }
  }

 private:
  static constexpr unsigned char kLenient = CSV_REPALL_NL | CSV_STRICT_FINI;
  static constexpr unsigned char kStrict = kLenient | CSV_STRICT;

  /// A quote inside a bare field is only a character. Inside a quoted one, leniency would swallow the next rows.
  std::size_t feed(std::string_view piece) {
    const std::size_t read = csv_parse(&parser_, piece.data(), piece.size(), on_field, on_row_end, this);
    stray_quote_ = read < piece.size() && parser_.quoted != 0;
    if (read == piece.size() || stray_quote_) return read;
    csv_set_opts(&parser_, kLenient);
    csv_parse(&parser_, &piece[read], 1, on_field, on_row_end, this);
    csv_set_opts(&parser_, kStrict);
    return read + 1;
  }

  [[noreturn]] void fail(const std::string& detail) const {
    throw Unreadable(detail, cell_name(row_.index, row_.width));
  }

  static void on_field(void* bytes, std::size_t size, void* context) {
    auto& self = *static_cast<CsvParser*>(context);
    const std::uint32_t column = self.row_.width++;
    if (size == 0) return;
    Cell cell = text_cell(column, {static_cast<const char*>(bytes), size});
    if (cell.text.empty()) return;
    ++self.new_cells_;
    self.row_.cells.push_back(std::move(cell));
  }

  static void on_row_end(int end, void* context) {
    auto& self = *static_cast<CsvParser*>(context);
    const bool rest_of_crlf = std::exchange(self.last_end_, end) == '\r' && end == '\n' && self.row_.width == 0;
    if (rest_of_crlf) return;
    Row row = std::exchange(self.row_, {.index = self.row_.index + 1});
    if (!row.cells.empty()) self.finished_.push_back(std::move(row));
  }

  csv_parser parser_{};
  Allowance& cells_;
  std::size_t new_cells_ = 0;
  Row row_;
  std::vector<Row> finished_;
  int last_end_ = 0;
  bool stray_quote_ = false;
};

/// The one that reveals the earliest header, since a later row may hold a heading between other delimiters, as text.
/// Failing that, the one that gives the most of the first rows the same width.
char find_delimiter(std::string_view text, const std::set<std::string>& headings, const Allowance& cells) {
  constexpr std::uint32_t kRowsCompared = 100;
  const auto is_heading = [&](const Cell& cell) { return headings.contains(folded(cell.text)); };
  char best = ',';
  std::optional<std::uint32_t> earliest;
  std::pair<std::size_t, std::uint32_t> most_even;
  for (const char delimiter : {',', ';', '\t'}) {
    Allowance trial = cells;
    std::map<std::uint32_t, std::size_t> rows_by_width;
    try {
      CsvParser{delimiter, trial}.parse(text, [&](const Row& row) {
        if (earliest && row.index >= *earliest) return false;
        if (std::ranges::any_of(row.cells, is_heading)) {
          best = delimiter;
          earliest = row.index;
          return false;
        }
        if (earliest || row.width == 1 || row.index >= kRowsCompared) return true;
        if (const std::pair even{++rows_by_width[row.width], row.width}; even > most_even) {
          best = delimiter;
          most_even = even;
        }
        return true;
      });
    } catch (const Unreadable&) {
      continue;
    }
  }
  return best;
}

}  // namespace

Sheet read_csv(std::string_view bytes, const std::string& encoding, std::string_view encoding_option,
               const std::set<std::string>& headings, Allowance& cells) {
  cells.spend(0, bytes.size());
  std::string text = to_utf8(bytes, encoding, encoding_option);
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  Sheet sheet{.delimiter = find_delimiter(text, headings, cells)};
  CsvParser{sheet.delimiter, cells}.parse(text, [&](Row&& row) {
    sheet.rows.push_back(std::move(row));
    return true;
  });
  return sheet;
}

void append_csv_field(std::string& out, std::string_view text) {
  if (text.find_first_of(",;\"\n") == std::string_view::npos) {
    out += text;
    return;
  }
  std::string field(2 * text.size() + 2, '\0');
  out.append(field, 0, csv_write(field.data(), field.size(), text.data(), text.size()));
}

}  // namespace riposte::tables
