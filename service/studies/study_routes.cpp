#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/studies/studies.hpp"

namespace riposte {
namespace {

std::string study_document(const StudyRow& study) {
  JsonWriter out;
  write_study(out, study);
  return out.take();
}

/// A retry gets the first answer again, whatever the job has done since.
Reply study_accepted(const StudyRow& study) {
  const StudyRow queued{.id = study.id,
                        .created_at = study.created_at,
                        .tool = study.tool,
                        .ruleset_name = study.ruleset_name,
                        .ruleset_version = study.ruleset_version,
                        .ruleset_hash = study.ruleset_hash};
  return {study_document(queued), 202, {{"Location", "/v1/studies/" + study.id}}};
}

Reply post_study(const Call& call) {
  const Json body = call.json();
  return answer_once(
      call, body, [&](const Once& once) { return study_accepted(create_study(call.app, body, once)); },
      [&](const std::string& id) { return study_accepted(load_study(call.app, id)); });
}

}  // namespace

void add_study_routes(Router& router) {
  router.add("POST /v1/studies", post_study);
  router.add("GET /v1/studies", [](const Call& call) -> Reply { return {list_studies(call.app, Page{call})}; });
  router.add("GET /v1/studies/{id}",
             [](const Call& call) -> Reply { return {study_document(load_study(call.app, call.path.at("id")))}; });
  router.add("POST /v1/studies/{id}/cancel",
             [](const Call& call) -> Reply { return {study_document(cancel_study(call.app, call.path.at("id")))}; });
}

}  // namespace riposte
