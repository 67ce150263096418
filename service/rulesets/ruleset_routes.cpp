#include <limits>

#include "service/arena/following.hpp"
#include "service/base/encoding.hpp"
#include "service/http/paging.hpp"
#include "service/http/problems.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/played/viewing.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

Reply put_ruleset(const Call& call) {
  const bool dry_run = call.query.flag("dry_run");
  const auto ruleset = read_ruleset(call.json());
  const std::vector<Fault> warnings = ruleset_warnings(*ruleset);
  const auto [stored, is_new] =
      put_ruleset(call.app, call.path.at("name"), ruleset, {precondition_of(call), dry_run, call.author()});

  JsonWriter out;
  write_faults(begin_version(out, stored).key("warnings"), warnings);
  if (!dry_run) follow_for_a_moment(call.app, stored.name);
  write_arenas_behind(out.key("left_behind").begin_object().key("arenas"), call.app, stored);
  write_battles_behind(out.key("open_battles"), call.app, stored);
  out.end_object();
  if (dry_run) return {out.member("dry_run", true).end_object().take()};
  const std::string location = "/v1/rulesets/" + percent_encode(stored.name) + "@" + std::to_string(stored.version);
  return {out.end_object().take(), is_new ? 201 : 200, {version_tag(stored.version), {"Location", location}}};
}

Reply get_ruleset(const Call& call) {
  std::string reference = call.path.at("name");
  if (call.path.contains("version")) reference += "@" + call.path.at("version");
  auto [text, version] = get_ruleset(call.app, reference);
  return {.body = std::move(text), .headers = {version_tag(version)}};
}

}  // namespace

void add_ruleset_routes(Router& router) {
  router.add("GET /v1/rulesets", [](const Call& call) -> Reply { return {list_rulesets(call.app, Page{call})}; });
  router.add("PUT /v1/rulesets/{name}", put_ruleset);
  router.add("GET /v1/rulesets/{name}", get_ruleset);
  router.add("GET /v1/rulesets/{name}@{version}", get_ruleset);
  router.add("GET /v1/rulesets/{name}/versions", [](const Call& call) -> Reply {
    return {list_ruleset_versions(call.app, call.path.at("name"), Page{call})};
  });
}

}  // namespace riposte
