#include "service/http/problems.hpp"

#include <fmt/format.h>

#include "resolver/json/json.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/base/problem.hpp"
#include "service/db/sql.hpp"

namespace riposte {
namespace {

std::string summary_of(const std::vector<Fault>& faults) {
  const Fault& first = faults.front();
  return fmt::format("{}{}{}{}", first.pointer, first.pointer.empty() ? "" : ": ", first.detail,
                     faults.size() > 1 ? " (and more, in errors)" : "");
}

}  // namespace

Reply failed_reply(int status, const std::string& cause, std::string_view detail) {
  Reply reply = problem_reply(status, detail.empty() ? cause : detail);
  reply.failure = cause;
  return reply;
}

void write_faults(JsonWriter& out, std::span<const Fault> faults) {
  out.begin_array();
  for (const Fault& fault : faults) {
    out.begin_object().member("pointer", fault.pointer).member("detail", fault.detail).end_object();
  }
  out.end_array();
}

Reply problem_reply(int status, std::string_view detail, std::span<const Fault> faults) {
  JsonWriter out;
  out.begin_object().member("type", "about:blank").member("title", status_name(status));
  out.member("status", status).member("detail", detail);
  if (!faults.empty()) write_faults(out.key("errors"), faults);
  Reply reply{.body = out.end_object().take(), .status = status, .content_type = kProblemType};
  if (status == 429 || status == 503) reply.headers.emplace_back("Retry-After", "1");
  return reply;
}

Reply problem_reply(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Problem& problem) {
    return problem_reply(problem.status(), problem.what());
  } catch (const MalformedJson& error) {
    return problem_reply(400, error.what(), std::vector<Fault>{{error.pointer(), error.what()}});
  } catch (const InvalidInput& error) {
    return problem_reply(422, summary_of(error.faults()), error.faults());
  } catch (const StoreUnavailable& error) {
    return failed_reply(503, fmt::format("the database is unavailable: {}", error.what()));
  } catch (const DamagedBlob& error) {
    return failed_reply(500, fmt::format("the stored battle is damaged: {}", error.what()));
  } catch (const std::exception& error) {
    return failed_reply(500, error.what(), "the service failed; its log has the cause, under this request_id");
  }
}

}  // namespace riposte
