#include "service/impacts/impacts.hpp"

#include <fmt/format.h>

#include "resolver/api/ruleset_reference.hpp"
#include "resolver/core/text.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"
#include "service/impacts/impact_findings.hpp"
#include "service/impacts/impact_job.hpp"
#include "service/rulesets/rulesets.hpp"
#include "service/search/filters.hpp"
#include "service/search/search_store.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostImpactBattles = 1'000'000;
constexpr std::int64_t kMostImpactsUnderWay = 8;

void check_filter(const Input& input) {
  const std::string status = read_filter(input).status;
  if (!status.empty() && status != "finished") input.find("status")->fail("only finished battles have an outcome");
}

ImpactRow require_impact(Connection& db, std::string_view id) {
  std::optional<ImpactRow> impact = store::find_impact(db, id);
  if (!impact) throw Problem(Problem::kNotFound, "no impact job has the id " + quote(id));
  return std::move(*impact);
}

}  // namespace

ImpactRow create_impact(App& app, const Json& document, const Once& once) {
  Faults faults;
  InputObject fields{Input{document, faults}};
  const auto reference = fields.required("ruleset");
  const auto filter = fields.optional("battles");
  const auto limit = fields.optional("limit");
  fields.finish();
  const RulesetChoice candidate = reference ? choose_ruleset(app, *reference) : RulesetChoice{};
  if (filter) check_filter(*filter);
  const std::int64_t most_battles = limit ? limit->whole(1, kMostImpactBattles).value_or(0) : kMostImpactBattles;
  faults.throw_if_any();

  const Time now = app.now();
  ImpactRow impact = as_created({.id = new_id(now),
                                 .created_at = now,
                                 .ruleset_name = candidate.name,
                                 .ruleset_version = candidate.version,
                                 .ruleset_hash = candidate.compiled->hash,
                                 .filter = filter ? filter->json().dump() : "{}",
                                 .most_battles = most_battles});
  impact.before_seq = app.db.settled_seq("battles") + 1;
  once.write(app, [&](Connection& db) {
    store::lock_impacts(db);
    if (store::count_impacts_under_way(db) >= kMostImpactsUnderWay) {
      throw Problem(
          Problem::kTooManyRequests,
          fmt::format("the limit is {} impact jobs under way; wait for one, or cancel it", kMostImpactsUnderWay));
    }
    store::insert_impact(db, impact, candidate.compiled->text);
    store::enqueue_job(db, kImpactJob.name, impact.id, now);
    return impact.id;
  });
  wake_jobs(app);
  return impact;
}

ImpactRow as_created(ImpactRow impact) {
  impact.status = "queued";
  impact.total.reset();
  impact.done = 0;
  impact.failure.clear();
  impact.findings = ImpactFindings{}.json();
  return impact;
}

ImpactRow load_impact(App& app, std::string_view id) {
  return app.db.read([&](Connection& db) { return require_impact(db, id); });
}

std::string list_impacts(App& app, const Page& page) {
  const std::int64_t before = page.after_integer(std::numeric_limits<std::int64_t>::max());
  const auto rows = app.db.read([&](Connection& db) { return store::list_impacts(db, before, page.fetch()); });
  return page.document(rows, write_impact, [](const ImpactRow& impact) { return std::to_string(impact.seq); });
}

ImpactRow cancel_impact(App& app, std::string_view id) {
  return app.db.write([&](Connection& db) {
    store::lock_impacts(db);
    ImpactRow impact = require_impact(db, id);
    if (!impact.is_under_way() && impact.status != "cancelled") {
      throw Problem(Problem::kConflict, "this impact job has already " + impact.status);
    }
    impact.status = "cancelled";
    store::update_impact(db, impact);
    return impact;
  });
}

void write_impact(JsonWriter& out, const ImpactRow& impact) {
  out.begin_object().member("id", impact.id).member("created_at", time_text(impact.created_at));
  out.member("status", impact.status);
  if (!impact.failure.empty()) out.member("failure", impact.failure);
  write_ruleset_reference(out.key("ruleset"), impact.ruleset_name, impact.ruleset_version, impact.ruleset_hash);
  out.key("battles").raw(impact.filter).member("limit", impact.most_battles);
  out.key("progress").begin_object().member("done", impact.done);
  out.key("total").raw(impact.total ? std::to_string(*impact.total) : "null").end_object();
  if (!impact.findings.empty()) out.key("result").raw(impact.findings);
  out.end_object();
}

}  // namespace riposte
