#pragma once

#include "resolver/read/request_reader.hpp"
#include "service/app/app.hpp"
#include "service/app/precondition.hpp"
#include "service/audit/audit_store.hpp"
#include "service/http/paging.hpp"
#include "service/rulesets/ruleset_store.hpp"

namespace riposte {

/// Throws InvalidInput unless a ruleset can be stored under this name.
void check_ruleset_name(std::string_view name);

struct PutRuleset {
  RulesetVersion stored;
  /// False when the rules equal the latest version.
  bool is_new = false;
};

struct Publishing {
  Precondition precondition;
  /// It only tells what would happen.
  bool dry_run = false;
  Author author;
};

/// Each new version queues a job of this kind, whose subject is the ruleset's name, for whatever follows the latest.
inline constexpr std::string_view kFollowJobName = "new version";

/// Stores the next version of `name`.
PutRuleset put_ruleset(App& app, std::string_view name, const std::shared_ptr<const CompiledRuleset>& ruleset,
                       const Publishing& how);

/// For a file that is read at every start. It is stored only if it has changed since it was last loaded, so that a
/// restart does not undo what was published meanwhile. Gives the latest version either way.
PutRuleset load_ruleset(App& app, std::string_view name, const std::shared_ptr<const CompiledRuleset>& ruleset);

/// Writes its `name`, `version` and `hash` into a new object, which stays open.
JsonWriter& begin_version(JsonWriter& out, const RulesetVersion& ruleset);

struct RulesetDocument {
  std::string text;
  std::int64_t version = 0;
};

/// These two throw as `require_ruleset` does.
RulesetDocument get_ruleset(App& app, std::string_view reference);
std::string list_ruleset_versions(App& app, std::string_view name, const Page& page);
std::string list_rulesets(App& app, const Page& page);

/// The version that `name`, `name@3`, `name@HASH` or `HASH` means. Throws a Problem with status 404 and the likely
/// name.
RulesetVersion require_ruleset(Connection& db, std::string_view reference);

/// The stored ruleset of this hash, compiled.
std::shared_ptr<const CompiledRuleset> compiled_ruleset(App& app, std::string_view hash);

/// The rules that `"name"`, `"name@3"` or a whole ruleset means. After a fault, `compiled` is null.
RulesetChoice choose_ruleset(App& app, const Input& reference);

}  // namespace riposte
