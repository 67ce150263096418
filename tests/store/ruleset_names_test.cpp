// SQLite only: it uses no database.
#include <optional>

#include "service/app/ruleset_names.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

std::int64_t version_found(RulesetNames& names, std::int64_t stored) {
  return names.find("live", [&] { return RulesetNames::Meaning{.version = stored}; }).version;
}

TEST_CASE("a ruleset's name is looked up once, and again after a change") {
  RulesetNames names;
  CHECK(version_found(names, 1) == 1);
  CHECK(version_found(names, 2) == 1);
  { const RulesetNames::Change change{names}; }
  CHECK(version_found(names, 2) == 2);
}

TEST_CASE("a look-up that overlaps a change is not remembered") {
  RulesetNames names;
  const bool begins_before = GENERATE(false, true);
  const bool ends_after = GENERATE(false, true);
  std::optional<RulesetNames::Change> change;
  if (begins_before) change.emplace(names);
  names.find("live", [&] {
    if (!begins_before) change.emplace(names);
    if (!ends_after) change.reset();
    return RulesetNames::Meaning{.version = 1};
  });
  change.reset();
  CHECK(version_found(names, 2) == 2);
}

}  // namespace
}  // namespace riposte::test
