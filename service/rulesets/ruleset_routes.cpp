#include <limits>

#include "service/base/encoding.hpp"
#include "service/http/paging.hpp"
#include "service/http/problems.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

JsonWriter& begin_version(JsonWriter& out, const RulesetVersion& ruleset) {
  out.begin_object().member("name", ruleset.name).member("version", ruleset.version);
  return out.member("hash", ruleset.hash);
}

void write_listed(JsonWriter& out, const RulesetVersion& ruleset) {
  begin_version(out, ruleset).member("created_at", time_text(ruleset.created_at)).end_object();
}

Reply put_ruleset(const Call& call) {
  const bool dry_run = call.query.flag("dry_run");
  const auto ruleset = read_ruleset(call.json());
  const std::vector<Fault> warnings = ruleset_warnings(*ruleset);
  const auto [stored, is_new] = put_ruleset(call.app, call.path.at("name"), ruleset, precondition_of(call), dry_run);

  JsonWriter out;
  write_faults(begin_version(out, stored).key("warnings"), warnings);
  if (dry_run) return {out.member("dry_run", true).end_object().take()};
  const std::string location = "/v1/rulesets/" + percent_encode(stored.name) + "@" + std::to_string(stored.version);
  return {out.end_object().take(), is_new ? 201 : 200, {version_tag(stored.version), {"Location", location}}};
}

Reply get_ruleset(const Call& call) {
  std::string reference = call.path.at("name");
  if (call.path.contains("version")) reference += "@" + call.path.at("version");
  return call.app.db.read([&](Connection& db) -> Reply {
    const RulesetVersion ruleset = require_ruleset(db, reference);
    JsonWriter out;
    begin_version(out, ruleset).member("created_at", time_text(ruleset.created_at));
    out.key("ruleset").raw(store::ruleset_text(db, ruleset.hash)).end_object();
    return {.body = out.take(), .headers = {version_tag(ruleset.version)}};
  });
}

Reply list_rulesets(const Call& call) {
  const Page page{call};
  const auto rows = call.app.db.read(
      [&](Connection& db) { return store::list_rulesets(db, page.after().value_or(""), page.fetch()); });
  return page.reply(rows, write_listed, [](const RulesetVersion& row) { return row.name; });
}

Reply list_versions(const Call& call) {
  const Page page{call};
  const std::int64_t before = page.after_integer(std::numeric_limits<std::int64_t>::max());
  const auto rows = call.app.db.read([&](Connection& db) {
    return store::list_ruleset_versions(db, require_ruleset(db, call.path.at("name")).name, before, page.fetch());
  });
  return page.reply(rows, write_listed, [](const RulesetVersion& row) { return std::to_string(row.version); });
}

}  // namespace

void add_ruleset_routes(Router& router) {
  router.add("GET /v1/rulesets", list_rulesets);
  router.add("PUT /v1/rulesets/{name}", put_ruleset);
  router.add("GET /v1/rulesets/{name}", get_ruleset);
  router.add("GET /v1/rulesets/{name}@{version}", get_ruleset);
  router.add("GET /v1/rulesets/{name}/versions", list_versions);
}

}  // namespace riposte
