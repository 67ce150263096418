#include "service/spreadsheets/xlsx.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "service/base/encoding.hpp"
#include "service/spreadsheets/xlsx_cells.hpp"

namespace riposte::tables {
namespace {

constexpr std::string_view kZipSignature = "PK\x03\x04";
constexpr std::string_view kCompoundFileSignature = "\xD0\xCF\x11\xE0";
constexpr std::uint32_t kMostRows = 1U << 20U;
constexpr std::uint32_t kMostColumns = 1U << 14U;

struct Relationship {
  std::string kind;
  std::string path;
};

/// The parts that `owner` refers to, by id.
std::map<std::string, Relationship> relationships(const Package& package, const std::filesystem::path& owner) {
  const std::string list = owner.parent_path() / "_rels" / (owner.filename().string() + ".rels");
  std::map<std::string, Relationship> found;
  if (!package.has(list)) return found;
  pugi::xml_document document;
  parse_xml(package.part(list), document);
  for (const pugi::xml_node link : document.document_element().children()) {
    const std::string_view type = link.attribute("Type").value();
    const std::filesystem::path target = owner.parent_path() / link.attribute("Target").value();
    found[link.attribute("Id").value()] = {std::string(type.substr(type.rfind('/') + 1)),
                                           target.lexically_normal().relative_path()};
  }
  return found;
}

const std::string* path_of(const std::map<std::string, Relationship>& links, std::string_view kind) {
  const auto found = std::ranges::find_if(links, [&](const auto& link) { return link.second.kind == kind; });
  return found == links.end() ? nullptr : &found->second.path;
}

std::uint32_t row_of(std::string_view reference) {
  const auto number = parse_integer(reference.substr(reference.find_last_not_of("0123456789") + 1));
  if (!number || *number < 1 || *number > kMostRows) fail_damaged("a row's number is out of range");
  return static_cast<std::uint32_t>(*number - 1);
}

std::uint32_t column_of(std::string_view reference) {
  std::uint32_t number = 0;
  for (const char c : reference) {
    if (c >= 'A' && c <= 'Z' && number <= kMostColumns) number = number * 26 + (c - 'A' + 1);
  }
  if (number < 1 || number > kMostColumns) fail_damaged("a column's name is out of range");
  return number - 1;
}

/// Rows and cells may leave out their references, and then follow the one before.
std::vector<Row> read_rows(std::string_view xml, const SharedParts& shared, Allowance& cells) {
  std::vector<Row> rows;
  std::uint32_t next_row = 0;
  for_each_element(xml, "row", [&](pugi::xml_node row_element) {
    const pugi::xml_attribute number = row_element.attribute("r");
    Row row{.index = number.empty() ? next_row : row_of(number.value())};
    if (row.index < next_row) fail_damaged("its rows are out of order");
    next_row = row.index + 1;
    std::uint32_t next_column = 0;
    for (const pugi::xml_node element : row_element.children()) {
      if (local_name(element.name()) != "c") continue;
      const pugi::xml_attribute reference = element.attribute("r");
      const std::uint32_t column = reference.empty() ? next_column : column_of(reference.value());
      if (column < next_column) fail_damaged("its cells are out of order");
      next_column = column + 1;
      Cell cell = read_xlsx_cell(element, column, shared);
      if (cell.text.empty()) continue;
      cells.spend(1, cell.text.size());
      row.cells.push_back(std::move(cell));
    }
    if (!row.cells.empty()) rows.push_back(std::move(row));
  });
  return rows;
}

/// A cell that is merged down several rows shows its value beside each, but only the first holds it.
void fill_merged_cells(std::string_view xml, std::vector<Row>& rows, Allowance& cells) {
  for_each_element(xml, "mergeCells", [&](pugi::xml_node list) {
    for (const pugi::xml_node merged : list.children()) {
      const std::vector<std::string_view> corners = split(merged.attribute("ref").value(), ':');
      if (corners.size() != 2) continue;
      auto row = std::ranges::lower_bound(rows, row_of(corners[0]), {}, &Row::index);
      const bool has_row = row != rows.end() && row->index == row_of(corners[0]);
      const Cell* first = has_row ? row->find(column_of(corners[0])) : nullptr;
      while (first != nullptr && ++row != rows.end() && row->index <= row_of(corners[1])) {
        cells.spend(1, first->text.size());
        if (row->find(first->column) != nullptr) continue;
        row->cells.insert(std::ranges::lower_bound(row->cells, first->column, {}, &Cell::column), *first);
      }
    }
  });
}

SharedParts read_shared_parts(const Package& package, const std::map<std::string, Relationship>& links,
                              Allowance& unpacked) {
  SharedParts shared;
  if (const std::string* path = path_of(links, "styles")) shared.formats = read_formats(package.part(*path));
  if (const std::string* path = path_of(links, "sharedStrings")) {
    for_each_element(package.part(*path), "si", [&](pugi::xml_node item) {
      unpacked.spend(1, 0);
      // Blanks are dropped once, here, since a cell is charged only for the text that it keeps.
      shared.strings.emplace_back(without_blanks(rich_text(item)));
    });
  }
  return shared;
}

}  // namespace

bool is_workbook(std::string_view bytes) {
  return bytes.starts_with(kZipSignature) || bytes.starts_with(kCompoundFileSignature);
}

std::vector<Sheet> read_xlsx(std::string_view bytes, Allowance& unpacked, Allowance& cells) {
  if (bytes.starts_with(kCompoundFileSignature)) {
    throw Unreadable("this is an old .xls workbook, or one with a password; save it as xlsx, with no password");
  }
  const Package package{bytes, unpacked};
  const auto top_links = relationships(package, "");
  const std::string* workbook_path = path_of(top_links, "officeDocument");
  pugi::xml_document workbook;
  if (workbook_path != nullptr && workbook_path->ends_with(".xml")) parse_xml(package.part(*workbook_path), workbook);
  if (local_name(workbook.document_element().name()) != "workbook") {
    throw Unreadable("this is not an xlsx workbook; save it as xlsx or CSV");
  }

  const auto links = relationships(package, *workbook_path);
  const SharedParts shared = read_shared_parts(package, links, unpacked);
  std::vector<Sheet> sheets;
  for (const pugi::xml_node listed : child_named(workbook.document_element(), "sheets").children()) {
    const std::string_view name = listed.attribute("name").value();
    const auto is_id = [](pugi::xml_attribute attribute) { return local_name(attribute.name()) == "id"; };
    const auto link = links.find(listed.find_attribute(is_id).value());
    if (link == links.end() || name.empty() || !is_plain_text(name)) fail_damaged("its list of sheets is wrong");
    if (link->second.kind != "worksheet" || name.starts_with('#')) continue;
    const std::string xml = package.part(link->second.path);
    Sheet& sheet = sheets.emplace_back(Sheet{.name = std::string(name), .rows = read_rows(xml, shared, cells)});
    fill_merged_cells(xml, sheet.rows, cells);
  }
  return sheets;
}

}  // namespace riposte::tables
