#include "service/http/retries.hpp"

#include <fmt/format.h>

#include "resolver/core/sha256.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::size_t kLongestKey = 255;

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return quoted ? text.substr(1, text.size() - 2) : text;
}

Once once_of(const Call& call, const Json& body) {
  const auto header = call.request.header("Idempotency-Key");
  if (!header) return {};
  const std::string_view key = unquoted(*header);
  if (key.empty() || key.size() > kLongestKey) {
    throw Problem(Problem::kBadRequest, fmt::format("Idempotency-Key must have 1 to {} bytes", kLongestKey));
  }
  return {call.identity(), key, body.dump()};
}

}  // namespace

Reply answer_once(const Call& call, const Json& body, const std::function<Reply(const Once&)>& perform,
                  const std::function<Reply(const std::string& receipt)>& repeat) {
  const Once once = once_of(call, body);
  try {
    // A retry is not read again: the ruleset that it names may have changed since.
    once.check(call.app);
    return perform(once);
  } catch (const Once::AlreadyDone& done) {
    Reply reply = repeat(done.receipt);
    reply.headers.emplace_back("Idempotent-Replayed", "true");
    return reply;
  }
}

Precondition precondition_of(const Call& call) {
  const auto match = call.request.header("If-Match");
  const auto none_match = call.request.header("If-None-Match");
  if (none_match && none_match != "*") throw Problem(Problem::kBadRequest, "If-None-Match on a write can only be *");
  Precondition precondition{.must_exist = match.has_value(), .must_be_new = none_match.has_value()};
  if (!match || match == "*") return precondition;

  precondition.tags.emplace();
  for (std::string_view tag : split(*match, ',')) {
    tag = trimmed(tag);
    // A proxy that compresses marks the tag as weak, but it still names the version.
    if (tag.starts_with("W/")) tag.remove_prefix(2);
    precondition.tags->emplace_back(unquoted(tag));
  }
  return precondition;
}

std::pair<std::string, std::string> version_tag(std::int64_t version) {
  return {"ETag", fmt::format("\"{}\"", version)};
}

Reply tagged_reply(std::string body, std::string_view prefix) {
  std::string tag = fmt::format("\"{}{:.16}\"", prefix, sha256_hex(body));
  return {.body = std::move(body), .headers = {{"ETag", std::move(tag)}}};
}

}  // namespace riposte
