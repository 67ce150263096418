#pragma once

#include "resolver/read/request_reader.hpp"
#include "service/app/app.hpp"
#include "service/app/precondition.hpp"
#include "service/rulesets/ruleset_store.hpp"

namespace riposte {

/// Throws InvalidInput unless a ruleset can be stored under this name.
void check_ruleset_name(std::string_view name);

struct PutRuleset {
  RulesetVersion stored;
  /// False when the rules equal the latest version.
  bool is_new = false;
};

/// Stores the next version of `name`. A dry run only tells what would happen.
PutRuleset put_ruleset(App& app, std::string_view name, const std::shared_ptr<const CompiledRuleset>& ruleset,
                       const Precondition& precondition = {}, bool dry_run = false);

/// The version that `name` or `name@3` means. Throws a Problem with status 404 and the likely name.
RulesetVersion require_ruleset(Connection& db, std::string_view reference);

/// The stored ruleset of this hash, compiled.
std::shared_ptr<const CompiledRuleset> compiled_ruleset(App& app, std::string_view hash);

/// The rules that `"name"`, `"name@3"` or a whole ruleset means. After a fault, `compiled` is null.
RulesetChoice choose_ruleset(App& app, const Input& reference);

}  // namespace riposte
