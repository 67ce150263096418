#include "service/app/precondition.hpp"

#include <algorithm>

#include "service/base/problem.hpp"

namespace riposte {

void Precondition::check(std::int64_t current_version) const {
  check(current_version, std::to_string(current_version) + "-");
}

void Precondition::check(std::int64_t current_version, std::string_view current_state) const {
  if (current_version == 0) {
    if (must_exist) throw Problem(Problem::kPreconditionFailed, "If-Match was given, but there is no version yet");
    return;
  }
  const std::string version = std::to_string(current_version);
  const auto is_current = [&](const std::string& tag) { return tag == version || tag.starts_with(current_state); };
  if (!must_be_new && (!tags || std::ranges::any_of(*tags, is_current))) return;
  std::string detail = must_be_new ? "If-None-Match" : "If-Match";
  detail += " fails: the current version is " + version;
  if (!must_be_new && current_state != version + "-")
    detail += ", and an ETag holds only until the next change of any kind";
  throw Problem(Problem::kPreconditionFailed, detail);
}

}  // namespace riposte
