#pragma once

#include <exception>
#include <span>

#include "resolver/json/faults.hpp"
#include "resolver/json/writer.hpp"
#include "service/http/message.hpp"

namespace riposte {

inline constexpr std::string_view kProblemType = "application/problem+json";

/// Writes `[{"pointer", "detail"}]`.
void write_faults(JsonWriter& out, std::span<const Fault> faults);

/// An RFC 9457 answer.
Reply problem_reply(int status, std::string_view detail, std::span<const Fault> faults = {});

/// The answer to whatever a route threw. What is not the caller's fault is also its `failure`.
Reply problem_reply(const std::exception_ptr& thrown);

/// A failure of the service. The log gets its `cause`, and so does the caller unless there is a `detail`.
Reply failed_reply(int status, const std::string& cause, std::string_view detail = "");

}  // namespace riposte
