#include <fmt/format.h>

#include <chrono>
#include <mutex>

#include "service/base/base64.hpp"
#include "service/base/priority.hpp"
#include "service/base/problem.hpp"
#include "service/http/problems.hpp"
#include "service/http/routes.hpp"
#include "service/rulesets/rulesets.hpp"
#include "service/spreadsheets/export.hpp"
#include "service/spreadsheets/import.hpp"

namespace riposte {
namespace {

constexpr tables::ImportSettings kUploadImports{
    .limits = {.mebibytes = 32, .values = 600'000}, .section_option = "'section'", .encoding_option = "'encoding'"};

tables::TableFile read_upload(const Input& input) {
  InputObject fields{input};
  const auto text = [](const std::optional<Input>& given) {
    return std::string(given ? given->text().value_or("") : "");
  };
  const auto name = fields.required("name");
  const auto content = fields.required("content");
  tables::TableFile file{
      .name = text(name), .section = text(fields.optional("section")), .encoding = text(fields.optional("encoding"))};
  fields.finish();
  constexpr std::size_t kLongestName = 1'024;
  if (name && name->json().is_string() && (file.name.empty() || file.name.size() > kLongestName)) {
    name->fail(fmt::format("a file's name has 1 to {} bytes", kLongestName));
  }
  std::string encoded = text(content);
  std::erase_if(encoded, [](char c) { return c == '\n' || c == '\r'; });
  auto bytes = from_base64(encoded);
  if (!bytes) content->fail("must be the file's bytes in base64");
  file.bytes = std::move(bytes).value_or("");
  return file;
}

/// An inline ruleset is not compiled here, since it may refer to what only the tables define.
Json ruleset_to_merge(App& app, const Input& reference) {
  if (reference.json().is_object()) return reference.json();
  const RulesetChoice stored = choose_ruleset(app, reference);
  return stored.compiled ? Json::parse(stored.compiled->text) : Json{};
}

/// A map with comments comes as its file's text, which a browser can't parse.
std::vector<tables::TableMap> read_uploaded_map(const Input& input) {
  if (!input.json().is_string()) return tables::read_map(input);
  try {
    const Json map = Json::parse(input.json().text());
    return tables::read_map(Input{map, input.faults(), input.pointer()});
  } catch (const MalformedJson& error) {
    input.fail(error.what());
    return {};
  }
}

Json findings_json(const std::vector<tables::Finding>& findings) {
  Json list = Json::array();
  for (const auto& [fault, file, sheet, cell, in_map] : findings) {
    Json item = Json::object();
    item.set("pointer", Json::string(fault.pointer));
    item.set("detail", Json::string(fault.detail));
    if (!file.empty()) item.set("file", Json::string(file));
    if (!sheet.empty()) item.set("sheet", Json::string(sheet));
    if (!cell.empty()) item.set("cell", Json::string(cell));
    list.push_back(std::move(item));
  }
  return list;
}

Reply refuse_import(const std::vector<tables::Finding>& errors) {
  const tables::Finding& first = errors.front();
  const std::string place = first.file.empty() ? first.fault.pointer : first.place();
  Reply reply = problem_reply(422, fmt::format("{}{}{}{}", place, place.empty() ? "" : ": ", first.fault.detail,
                                               errors.size() > 1 ? " (and more, in errors)" : ""));
  Json problem = Json::parse(reply.body);
  problem.set("errors", findings_json(errors));
  reply.body = problem.dump();
  return reply;
}

Reply post_import(const Call& call) {
  // An import at the limits takes far more memory than its request, so they take turns.
  static std::timed_mutex turn;
  const std::unique_lock held{turn, std::chrono::seconds{10}};
  if (!held) throw Problem(Problem::kUnavailable, "other imports are running");

  const Json body = call.json();
  Faults faults;
  InputObject fields{Input{body, faults}};
  const auto reference = fields.required("ruleset");
  const auto uploads = fields.required("tables");
  const auto given_map = fields.optional("map");
  fields.finish();
  const auto map = given_map ? read_uploaded_map(*given_map) : std::vector<tables::TableMap>{};
  Json ruleset = reference ? ruleset_to_merge(call.app, *reference) : Json{};
  std::vector<tables::TableFile> files;
  for (const Input& upload : uploads ? uploads->items() : std::vector<Input>{}) files.push_back(read_upload(upload));
  if (uploads && uploads->json().is_array() && files.empty()) uploads->fail("must hold at least one table");
  faults.throw_if_any();

  tables::Imported imported;
  at_low_priority([&] { imported = import_tables(std::move(ruleset), files, map, kUploadImports); });
  if (!imported.errors.empty()) return refuse_import(imported.errors);
  JsonWriter out;
  out.begin_object().member("ruleset", imported.ruleset).member("warnings", findings_json(imported.warnings));
  return {out.end_object().take()};
}

Reply post_export(const Call& call) {
  const Json body = call.json();
  Faults faults;
  InputObject fields{Input{body, faults}};
  const auto reference = fields.required("ruleset");
  fields.finish();
  const RulesetChoice rules = reference ? choose_ruleset(call.app, *reference) : RulesetChoice{};
  faults.throw_if_any();
  JsonWriter out;
  out.begin_object().key("items").begin_array();
  for (const auto& [name, text] : tables::table_files(Json::parse(rules.compiled->text))) {
    out.begin_object().member("name", name).member("text", text).end_object();
  }
  return {out.end_array().end_object().take()};
}

}  // namespace

void add_import_routes(Router& router) {
  router.add("POST /v1/imports", post_import);
  router.add("POST /v1/exports", post_export);
}

}  // namespace riposte
