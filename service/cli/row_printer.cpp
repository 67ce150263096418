#include "service/cli/row_printer.hpp"

#include <fmt/format.h>

#include <array>

#include "resolver/core/text.hpp"
#include "resolver/json/writer.hpp"
#include "service/cli/files.hpp"

namespace riposte {
namespace {

constexpr std::array<std::string_view, 4> kFormatNames{"ndjson", "csv", "excel", "table"};
constexpr std::size_t kBufferBytes = 1U << 16U;
constexpr std::size_t kHeldRows = 1'000;

struct PlainText {
  std::string operator()(std::monostate /*null*/) const { return ""; }
  std::string operator()(Fixed number) const { return number.text(); }
  std::string operator()(const auto& value) const { return fmt::format("{}", value); }
};

bool starts_formula(std::string_view text) {
  // The last four are the full-width signs, which East Asian Excel takes for the others.
  constexpr std::array<std::string_view, 8> kSigns{"=", "+", "-", "@", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
  return std::ranges::any_of(kSigns, [&](std::string_view sign) { return text.starts_with(sign); });
}

/// Quotes text, with an apostrophe before anything that a spreadsheet could take for the start of a formula. One that
/// splits on semicolons or tabs ignores these quotes, so a cell may also start after those, or after a line break.
void append_csv_text(std::string& out, std::string_view text) {
  out += '"';
  bool at_start = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (at_start && starts_formula(text.substr(i))) out += '\'';
    at_start = c == ';' || static_cast<unsigned char>(c) < ' ' || (at_start && (c == ' ' || c == '"'));
    out.append(c == '"' ? 2 : 1, c);
  }
  out += '"';
}

}  // namespace

RowPrinter::Format RowPrinter::format_named(std::string_view name, Format last) {
  const auto known = std::span{kFormatNames}.first(static_cast<std::size_t>(last) + 1);
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) throw BadInput("riposte: --format: " + unknown_name("format", name, known));
  return static_cast<Format>(found - known.begin());
}

RowPrinter::RowPrinter(Format format, const std::vector<std::string>& columns)
    : format_(format), widths_(columns.size()) {
  // A join often gives two columns one name, and a JSON reader would keep only one.
  for (const std::string& name : columns) {
    std::string key = name;
    for (int copy = 2; std::ranges::count(keys_, key) > 0; ++copy) key = fmt::format("{}_{}", name, copy);
    keys_.push_back(key);
  }
  if (format == Format::kExcel) text_ = "\uFEFF";
  if (format != Format::kNdjson) add({keys_.begin(), keys_.end()});
}

void RowPrinter::add(const std::vector<Cell>& row) {
  if (format_ == Format::kTable) {
    held_.push_back(row);
  } else {
    format_ == Format::kNdjson ? add_json(row) : add_csv(row);
  }
  if (text_.size() >= kBufferBytes || held_.size() >= kHeldRows) finish();
}

void RowPrinter::add_text(std::string_view lines) {
  text_ += lines;
  if (text_.size() >= kBufferBytes) finish();
}

void RowPrinter::finish() {
  lay_out_table();
  print(text_);
  text_.clear();
}

void RowPrinter::add_json(const std::vector<Cell>& row) {
  JsonWriter out;
  const auto write = [&]<typename T>(const T& value) {
    if constexpr (std::is_same_v<T, std::monostate>) {
      out.null();
    } else {
      out.value(value);
    }
  };
  out.begin_object();
  for (std::size_t i = 0; i < row.size(); ++i) {
    out.key(keys_[i]);
    std::visit(write, row[i]);
  }
  text_ += out.end_object().take() + '\n';
}

void RowPrinter::add_csv(const std::vector<Cell>& row) {
  for (const Cell& cell : row) {
    if (&cell != row.data()) text_ += ',';
    if (const auto* text = std::get_if<std::string>(&cell)) {
      append_csv_text(text_, *text);
    } else {
      text_ += std::visit(PlainText{}, cell);
    }
  }
  text_ += "\r\n";
}

void RowPrinter::lay_out_table() {
  const auto shown = [](const Cell& cell) { return printable(std::visit(PlainText{}, cell)); };
  for (const std::vector<Cell>& row : held_) {
    for (std::size_t i = 0; i < row.size(); ++i) widths_[i] = std::max(widths_[i], character_count(shown(row[i])));
  }
  for (const std::vector<Cell>& row : held_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string text = shown(row[i]);
      line.append(text).append(widths_[i] - character_count(text) + 2, ' ');
    }
    text_.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  held_.clear();
}

}  // namespace riposte
