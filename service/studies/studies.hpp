#pragma once

#include "resolver/analysis/studies/study.hpp"
#include "resolver/json/writer.hpp"
#include "service/app/once.hpp"
#include "service/http/paging.hpp"
#include "service/jobs/jobs.hpp"
#include "service/studies/study_store.hpp"

namespace riposte {

/// Plays a study, a slice at a time. Its subject is the study's id.
extern const JobKind kStudyJob;

/// Reads the body of a POST, whose battle is played under `rules`. Throws InvalidInput.
study::Study read_posted_study(const Json& document, const RulesetChoice& rules);

/// Reads `{"tool", "battle"}` with the tool's options, and queues the job. The receipt is its id.
StudyRow create_study(App& app, const Json& document, const Once& once);

/// Throws a Problem with status 404.
StudyRow load_study(App& app, std::string_view id);

std::string list_studies(App& app, const Page& page);

/// Throws a Problem with status 409 if it has finished or failed.
StudyRow cancel_study(App& app, std::string_view id);

void write_study(JsonWriter& out, const StudyRow& study);

}  // namespace riposte
