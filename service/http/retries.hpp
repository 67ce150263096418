#pragma once

#include <functional>

#include "service/app/once.hpp"
#include "service/app/precondition.hpp"
#include "service/http/call.hpp"

// What makes a write safe to send again: Idempotency-Key for a POST, If-Match for a PUT.
namespace riposte {

/// Answers a POST with `perform`, which writes through `Once::write`. If the call's Idempotency-Key is spent, answers
/// with `repeat` of the first call's receipt instead. `body` is compared by value, and before `perform` runs.
Reply answer_once(const Call& call, const Json& body, const std::function<Reply(const Once&)>& perform,
                  const std::function<Reply(const std::string& receipt)>& repeat);

/// From If-Match and If-None-Match.
Precondition precondition_of(const Call& call);

/// The ETag header for a version.
std::pair<std::string, std::string> version_tag(std::int64_t version);

/// For a body that can change in ways that `If-Match` does not guard: the ETag is `prefix` and a hash of the body.
Reply tagged_reply(std::string body, std::string_view prefix = "");

}  // namespace riposte
