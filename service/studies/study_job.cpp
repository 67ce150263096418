// Each slice runs the study's tool from its start. The journal answers for the battles of the slices before it.
#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "service/base/priority.hpp"
#include "service/base/version.hpp"
#include "service/rulesets/rulesets.hpp"
#include "service/simulations/simulation_runner.hpp"
#include "service/studies/heat_runner.hpp"
#include "service/studies/studies.hpp"

namespace riposte {
namespace {

using Steady = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kStudySlice{500};

std::string packed(const std::vector<bool>& wins) {
  std::string bytes((wins.size() + 7) / 8, '\0');
  for (std::size_t i = 0; i < wins.size(); ++i) {
    if (wins[i]) bytes[i / 8] = static_cast<char>(bytes[i / 8] | 1 << (i % 8));
  }
  return bytes;
}

std::vector<bool> unpacked(std::string_view bytes, std::int64_t count) {
  std::vector<bool> wins(count);
  for (std::size_t i = 0; i < wins.size(); ++i) wins[i] = (bytes.at(i / 8) >> (i % 8) & 1) != 0;
  return wins;
}

void fail(StudyRow& study, std::string cause) {
  study.status = "failed";
  study.failure = std::move(cause);
}

void play_slice(App& app, StudyRow& study, StudyWork& work) {
  const Steady::time_point start = Steady::now();
  study::Journal journal;
  if (std::exchange(work.release, version()) == version()) journal.wins = unpacked(work.journal, study.done);
  // From the end of its first battle, so that a slice gets on even if it is slow to reach that.
  std::once_flag begun;
  Steady::time_point stop_at;
  const auto should_pause = [&] {
    std::call_once(begun, [&] { stop_at = Steady::now() + kStudySlice; });
    return Steady::now() >= stop_at;
  };
  try {
    const RulesetChoice rules{compiled_ruleset(app, study.ruleset_hash), study.ruleset_name, study.ruleset_version};
    study.result = run_study(read_posted_study(Json::parse(work.request), rules), journal,
                             heat_player({.threads = spare_cores(), .should_pause = should_pause}));
    study.status = "finished";
  } catch (const StudyPaused&) {
    study.status = "running";
  } catch (const InvalidInput& error) {
    fail(study, error.faults().front().detail);
  }
  study.done = std::ssize(journal.wins);
  study.total = journal.expected;
  work.journal = packed(journal.wins);
  work.spent += std::chrono::ceil<std::chrono::milliseconds>(Steady::now() - start);
  if (const auto limit = app.simulations.study_time_limit; study.is_under_way() && work.spent >= limit) {
    fail(study, fmt::format("it reached the limit of {} s; ask for fewer runs, or use the command", limit.count()));
  }
}

/// Nothing once it has been cancelled.
std::optional<StudyRow> find_open_study(Connection& db, const Job& job) {
  std::optional<StudyRow> study = store::find_study(db, job.subject);
  return study && study->is_under_way() ? study : std::nullopt;
}

JobResult work_on_study(App& app, const Job& job) {
  auto found = app.db.read([&](Connection& db) {
    return std::pair{find_open_study(db, job), store::find_study_work(db, job.subject)};
  });
  if (!found.first || !found.second) return {};
  at_low_priority([&] { play_slice(app, *found.first, *found.second); });
  return {.commit = [job, found = std::move(found), now = app.now()](Connection& db) -> std::optional<Time> {
    store::lock_studies(db);
    if (!find_open_study(db, job)) return std::nullopt;
    store::update_study(db, *found.first);
    if (!found.first->is_under_way()) return std::nullopt;
    store::update_study_work(db, job.subject, *found.second);
    return now;
  }};
}

JobResult give_up_study(App& /*app*/, const Job& job, const std::string& cause) {
  return {.commit = [job, cause](Connection& db) -> std::optional<Time> {
    store::lock_studies(db);
    if (std::optional<StudyRow> study = find_open_study(db, job)) {
      fail(*study, cause);
      store::update_study(db, *study);
    }
    return std::nullopt;
  }};
}

}  // namespace

const JobKind kStudyJob{.name = "study",
                        .priority = JobKind::Priority::kBackground,
                        .most_threads = 1,
                        .is_long = true,
                        .work = work_on_study,
                        .give_up = give_up_study};

}  // namespace riposte
