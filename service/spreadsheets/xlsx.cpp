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
  const auto column = column_named(reference.substr(0, reference.find_first_of("0123456789")));
  if (!column) fail_damaged("a column's name is out of range");
  return *column;
}

/// Rows and cells may leave out their references, and then follow the one before.
std::vector<Row> read_rows(std::string_view xml, const SharedParts& shared, Allowance& cells) {
  std::vector<Row> rows;
  // The anchor of a button or a picture, after the cells, has elements named `row` too.
  const std::size_t end = find_tag(xml, "sheetData", true);
  if (end == std::string_view::npos) return rows;
  std::uint32_t next_row = 0;
  for_each_element(xml.substr(0, end), "row", [&](pugi::xml_node row_element) {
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

std::vector<Merge> read_merges(std::string_view xml) {
  // Whole columns and rows, such as `A:A` and `1:1`, are a matter of looks.
  const auto is_cell = [](std::string_view corner) {
    const std::size_t digits = corner.find_first_of("0123456789");
    return digits != 0 && digits != std::string_view::npos;
  };
  std::vector<Merge> merges;
  for_each_element(xml, "mergeCells", [&](pugi::xml_node list) {
    for (const pugi::xml_node merged : list.children()) {
      std::string reference = merged.attribute("ref").value();
      std::erase(reference, '$');
      const std::vector<std::string_view> corners = split(reference, ':');
      if (corners.size() != 2 || !std::ranges::all_of(corners, is_cell)) continue;
      merges.push_back({row_of(corners[0]), column_of(corners[0]), row_of(corners[1]), column_of(corners[1])});
    }
  });
  return merges;
}

/// A cell that is merged down several rows shows its value beside each, but only the first holds it.
void fill_merged_cells(Sheet& sheet, Allowance& cells) {
  for (const Merge& merge : sheet.merges) {
    cells.spend(1, 0);
    auto row = std::ranges::lower_bound(sheet.rows, merge.row, {}, &Row::index);
    const Cell* first = row != sheet.rows.end() && row->index == merge.row ? row->find(merge.column) : nullptr;
    while (first != nullptr && ++row != sheet.rows.end() && row->index <= merge.last_row) {
      cells.spend(1, first->text.size());
      if (row->find(first->column) != nullptr) continue;
      row->cells.insert(std::ranges::lower_bound(row->cells, first->column, {}, &Cell::column), *first);
    }
  }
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
  SharedParts shared = read_shared_parts(package, links, unpacked);
  shared.awaits_calculation = child_named(workbook.document_element(), "calcPr").attribute("fullCalcOnLoad").as_bool();
  std::vector<Sheet> sheets;
  for (const pugi::xml_node listed : child_named(workbook.document_element(), "sheets").children()) {
    const std::string_view name = listed.attribute("name").value();
    const auto is_id = [](pugi::xml_attribute attribute) { return local_name(attribute.name()) == "id"; };
    const auto link = links.find(listed.find_attribute(is_id).value());
    if (link == links.end() || name.empty() || !is_plain_text(name)) fail_damaged("its list of sheets is wrong");
    if (link->second.kind != "worksheet" || name.starts_with('#')) continue;
    const std::string xml = package.part(link->second.path);
    sheets.push_back({.name = std::string(name), .rows = read_rows(xml, shared, cells), .merges = read_merges(xml)});
    fill_merged_cells(sheets.back(), cells);
  }
  return sheets;
}

}  // namespace riposte::tables
