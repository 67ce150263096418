#include "service/app/precondition.hpp"

#include <algorithm>

#include "service/base/problem.hpp"

namespace riposte {

void Precondition::check(std::int64_t current_version) const {
  if (current_version == 0) {
    if (must_exist) throw Problem(Problem::kPreconditionFailed, "If-Match was given, but there is no version yet");
  } else if (must_be_new || (versions && std::ranges::count(*versions, current_version) == 0)) {
    throw Problem(Problem::kPreconditionFailed, std::string{must_be_new ? "If-None-Match" : "If-Match"} +
                                                    " fails: the current version is " +
                                                    std::to_string(current_version));
  }
}

}  // namespace riposte
