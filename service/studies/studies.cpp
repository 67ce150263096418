#include "service/studies/studies.hpp"

#include <fmt/format.h>

#include "resolver/api/ruleset_reference.hpp"
#include "resolver/core/text.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostStudyBattles = 5'000'000;
constexpr std::int64_t kMostStudiesUnderWay = 8;

const study::Tool* read_tool(const Input& input) {
  std::array<std::string_view, study::kTools.size()> names;
  std::ranges::transform(study::kTools, names.begin(), &study::Tool::name);
  const std::optional<std::size_t> place = input.choice("tool", names);
  return place ? study::kTools.at(*place) : nullptr;
}

RulesetChoice rules_of_study(App& app, const Json& document) {
  Faults faults;
  const auto battle = InputObject{Input{document, faults}}.required("battle");
  const auto reference = battle ? InputObject{*battle}.required("ruleset") : std::nullopt;
  RulesetChoice rules = reference ? choose_ruleset(app, *reference) : RulesetChoice{};
  faults.throw_if_any();
  return rules;
}

StudyRow require_study(Connection& db, std::string_view id) {
  if (std::optional<StudyRow> study = store::find_study(db, id)) return std::move(*study);
  throw Problem(Problem::kNotFound, "no study has the id " + quote(id));
}

}  // namespace

study::Study read_posted_study(const Json& document, const RulesetChoice& rules) {
  Faults faults;
  InputObject fields{Input{document, faults}};
  const auto name = fields.required("tool");
  const study::Tool* tool = name ? read_tool(*name) : nullptr;
  const auto battle = fields.required("battle");
  faults.throw_if_any();
  study::Study study = study::read_study(*tool, *battle, rules, fields, random_seed());
  fields.finish();
  faults.throw_if_any();
  if (study.inquiry.most_battles <= kMostStudyBattles) return study;
  throw InvalidInput("/runs", fmt::format("too many: this study could take {} battles, and the limit is {}",
                                          study.inquiry.most_battles, kMostStudyBattles));
}

StudyRow create_study(App& app, const Json& document, const Once& once) {
  const RulesetChoice rules = rules_of_study(app, document);
  Json request = document;
  request.set("seed", Json::number(static_cast<std::int64_t>(read_posted_study(document, rules).seed)));
  request.find_pointer("/battle")->erase("ruleset");

  const Time now = app.now();
  StudyRow study{.id = new_id(now),
                 .created_at = now,
                 .tool = document.at("tool").text(),
                 .ruleset_name = rules.name,
                 .ruleset_version = rules.version,
                 .ruleset_hash = rules.compiled->hash};
  once.write(app, [&, text = request.dump()](Connection& db) {
    store::lock_studies(db);
    if (store::count_studies_under_way(db) >= kMostStudiesUnderWay) {
      throw Problem(Problem::kTooManyRequests,
                    fmt::format("the limit is {} studies under way; wait for one, or cancel it", kMostStudiesUnderWay));
    }
    store::insert_study(db, study, rules.compiled->text, text);
    store::enqueue_job(db, kStudyJob.name, study.id, now);
    return study.id;
  });
  wake_jobs(app);
  return study;
}

StudyRow load_study(App& app, std::string_view id) {
  return app.db.read([&](Connection& db) { return require_study(db, id); });
}

std::string list_studies(App& app, const Page& page) {
  const std::int64_t before = page.after_integer(std::numeric_limits<std::int64_t>::max());
  const auto rows = app.db.read([&](Connection& db) { return store::list_studies(db, before, page.fetch()); });
  return page.document(rows, write_study, [](const StudyRow& study) { return std::to_string(study.seq); });
}

StudyRow cancel_study(App& app, std::string_view id) {
  return app.db.write([&](Connection& db) {
    store::lock_studies(db);
    StudyRow study = require_study(db, id);
    if (study.status == "finished" || study.status == "failed") {
      throw Problem(Problem::kConflict, "this study has already " + study.status);
    }
    study.status = "cancelled";
    store::update_study(db, study);
    return study;
  });
}

void write_study(JsonWriter& out, const StudyRow& study) {
  out.begin_object().member("id", study.id).member("created_at", time_text(study.created_at));
  out.member("tool", study.tool).member("status", study.status);
  if (!study.failure.empty()) out.member("failure", study.failure);
  write_ruleset_reference(out.key("ruleset"), study.ruleset_name, study.ruleset_version, study.ruleset_hash);
  out.key("progress").begin_object().member("done", study.done);
  out.key("total").raw(study.total ? std::to_string(*study.total) : "null").end_object();
  if (!study.result.empty()) out.key("result").raw(study.result);
  out.end_object();
}

}  // namespace riposte
