// CSV files, workbooks and maps.
#include <array>
#include <memory>

#include "service/base/encoding.hpp"
#include "service/spreadsheets/export.hpp"
#include "service/spreadsheets/import.hpp"
#include "service/spreadsheets/package.hpp"
#include "service/spreadsheets/suggest.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/files.hpp"

namespace riposte::fuzz {
namespace {

constexpr tables::ImportSettings kSmallImports{.limits = {.mebibytes = 1, .values = 10'000}};

const Json& base_ruleset() {
  static const Json base = Json::parse(test::project_file("examples/spreadsheets/rules.json"));
  return base;
}

void require_printable_faults(const tables::Imported& imported) {
  for (const tables::Finding& error : imported.errors) {
    Json::parse(Json::string(error.place() + error.fault.pointer + error.fault.detail).dump());
  }
}

void import_by_suggested_map(const std::string& bytes) {
  const std::array files{tables::TableFile{"a.csv", bytes}};
  tables::Report report;
  const std::string text = suggest_map(files, base_ruleset(), kSmallImports, report);
  if (!report.errors.empty()) return;
  const Json suggested = Json::parse(text);
  Faults faults;
  const auto map = tables::read_map(Input{suggested, faults});
  if (faults.count() == 0) require_printable_faults(import_tables(base_ruleset(), files, map, kSmallImports));
}

/// The input is `{"table": TEXT, "map": MAP}`, and each table of the map reads that text.
void import_by_map(std::string_view input) {
  Json given;
  try {
    given = Json::parse(input);
  } catch (const MalformedJson&) {
    return;
  }
  if (given.find("table") == nullptr || given.find("map") == nullptr) return;
  Faults faults;
  std::vector<tables::TableMap> map = tables::read_map(Input{given.at("map"), faults});
  if (faults.count() > 0) return;
  for (tables::TableMap& table : map) table.file = "a.csv";
  const std::array files{tables::TableFile{"a.csv", given.at("table").text()}};
  const tables::Imported imported = import_tables(base_ruleset(), files, map, kSmallImports);
  require_printable_faults(imported);
  if (imported.errors.empty()) require_printable_faults(import_tables(imported.ruleset, files, map, kSmallImports));
}

Seeds map_seeds() {
  const auto seed = [](std::string_view table, std::string_view keys) {
    return R"({"table":)" + Json::string(table).dump() + R"(,"map":{"tables":[{"file":"a",)" + std::string(keys) +
           "}]}}";
  };
  return {
      seed("No,HP,Crit,Tags,lv_atk\nint,int,int,array,int\n1,90,5,a;b,2\n_2,1,,,\n3,-,1,c,\n",
           R"("section":"templates","key":"No","skip_rows":1,"skip_prefixes":["_"],"empty":["-"],"columns":{)"
           R"("HP":"attributes.max_hp","Crit":{"to":"attributes.crit","scale":0.01},"lv_*":"growth.*",)"
           R"("Tags":{"to":"tags","split":";","values":{"a":"b","c":null}}},"set":{"name":"No. {No}"})"),
      seed("No,Kind,item1,odds1,Pairs\n1,a,axe,2,x:1|y:2\n,,bow,3,\n2,b,,,z\n",
           R"("section":"loot","id":"of_{No}","where":{"Kind":["a","*"]},"new_ids":"add","columns":{)"
           R"("item#":"entries[].item","odds#":"entries[].weight","Pairs":{"to":["entries[].item","entries[].count"],)"
           R"("split":["|",":"]}},"set":{"entries[].weight":2}},{"file":"a","section":"loot","id":"of_{No}",)"
           R"("new_ids":"skip","columns":{"$B":{"to":"meta.kinds[]","text":true}})"),
      seed("From;To;\n;fire;ice\nfire;1;2,5\nice;0,5;1\n",
           R"("section":"tables","id":"chart","header":[1,2],"columns":{"To.*":"rows.{From}.*"})"),
      seed("A,1\nB,2\n", R"("section":"constants","key":"$A","header":[],"columns":{"$B:$C":"value"})")};
}

void import_and_export(const std::string& bytes) {
  import_by_suggested_map(bytes);
  const auto import = [](std::string content, const Json& ruleset) {
    return import_tables(ruleset, std::array{tables::TableFile{"skills.csv", std::move(content)}}, {}, kSmallImports);
  };
  const tables::Imported imported = import(bytes, base_ruleset());
  require_printable_faults(imported);
  if (!imported.errors.empty() || imported.ruleset.find("skills") == nullptr) return;
  Json rest = imported.ruleset;
  rest.erase("skills");
  const tables::Imported again = import(tables::section_as_csv(imported.ruleset, "skills"), rest);
  require(again.errors.empty() && again.ruleset.dump() == imported.ruleset.dump(),
          "a table that is written reads back");
}

Seeds table_seeds() {
  return {test::project_file("examples/spreadsheets/skills.csv"),
          tables::section_as_csv(Json::parse(test::project_file("tests/tables/workbooks/awkward.json")), "skills"),
          "Title\r\n#a;ID;weight;tags.1;meta.a.0;fields.b;basic\r\n;007;1.200,5 %;a;[1];1 "
          "234;yes\r\n;b;=\"1\";;x;1,2E+03\r\n",
          "id\tname\ttags\tmeta\na\t9\" blade\ta|b\tnull\n"};
}

constexpr std::array kWorkbookParts{"_rels/.rels",          "xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                                    "xl/sharedStrings.xml", "xl/styles.xml",   "xl/worksheets/sheet1.xml"};

/// Checksums would stop every change to a zip archive, so an input is the parts, with a NUL between each two.
std::string zipped(std::string_view input) {
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer{zip_source_buffer_create(nullptr, 0, 0, nullptr),
                                                                      zip_source_free};
  zip_source_keep(buffer.get());
  zip_t* archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
  const std::vector<std::string_view> parts = split(input, '\0');
  for (std::size_t i = 0; i < std::min(parts.size(), kWorkbookParts.size()); ++i) {
    zip_file_add(archive, kWorkbookParts[i], zip_source_buffer(archive, parts[i].data(), parts[i].size(), 0), 0);
    zip_set_file_compression(archive, i, ZIP_CM_STORE, 0);
  }
  require(zip_close(archive) == 0 && zip_source_open(buffer.get()) == 0, "the parts can be zipped");
  std::string bytes(input.size() + 4'096, '\0');
  bytes.resize(zip_source_read(buffer.get(), bytes.data(), bytes.size()));
  zip_source_close(buffer.get());
  return bytes;
}

Seeds workbook_seeds() {
  using namespace std::string_literals;
  const std::string workbook = test::project_file("tests/tables/workbooks/awkward.xlsx");
  tables::Allowance unpacked{kSmallImports.limits};
  const tables::Package package{workbook, unpacked};
  std::string real;
  for (const char* part : kWorkbookParts) real += package.part(part) + '\0';
  const std::string brief =
      R"(<a><b Type="officeDocument" Target="xl/workbook.xml"/></a>)"s + '\0' +
      R"(<workbook><sheets><b name="skills" id="1"/></sheets></workbook>)" + '\0' +
      R"(<a><b Id="1" Type="worksheet" Target="worksheets/sheet1.xml"/><b Id="2" Type="styles" Target="styles.xml"/>)"
      R"(<b Id="3" Type="sharedStrings" Target="sharedStrings.xml"/></a>)" +
      '\0' + "<si><t>id</t></si><si><r><t>me_x0074_a</t></r></si>" + '\0' +
      R"(<a><numFmts><b numFmtId="1" formatCode="[Red]0.0\ %"/></numFmts><cellXfs><b numFmtId="1"/></cellXfs></a>)" +
      '\0' +
      R"(<sheetData><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row><row r="3"><c t="inlineStr"><is><t>a</t></is></c>)"
      R"(<c r="B3"><f/><v>1.5</v></c></row><row><c t="b"><v>1</v></c></row></sheetData>)"
      R"(<mergeCells><b ref="B3:B4"/><b ref="B1:C1"/></mergeCells>)";
  return {real, brief, workbook};
}

}  // namespace

const Fuzzer kTable{"table", table_seeds, [](std::string_view input) { import_and_export(std::string(input)); }};
const Fuzzer kWorkbook{"workbook", workbook_seeds, [](std::string_view input) {
                         import_and_export(input.starts_with("PK") ? std::string(input) : zipped(input));
                       }};
const Fuzzer kMap{"map", map_seeds, import_by_map};

}  // namespace riposte::fuzz
