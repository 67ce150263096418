#pragma once

#include "service/db/sql.hpp"

namespace riposte {

struct RulesetVersion {
  std::string name;
  std::int64_t version = 0;
  std::string hash;
  Time created_at;
};

/// Held shared to store or use a text, and alone to prune one.
inline constexpr std::string_view kRulesetTextsLock = "ruleset texts";

namespace store {

/// Stores a ruleset's canonical text unless it is there already. Gives its row's id.
std::int64_t put_ruleset_text(Connection& db, std::string_view hash, std::string_view text);
/// The text of a hash that a version or a battle names.
std::string ruleset_text(Connection& db, std::string_view hash);

void insert_ruleset_version(Connection& db, const RulesetVersion& ruleset, std::string_view text);
/// The hash of the rules that `serve --load` last read for this name.
std::optional<std::string> last_loaded_hash(Connection& db, std::string_view name);
void set_last_loaded_hash(Connection& db, std::string_view name, std::string_view hash);
/// The latest version that has these rules. With an empty `name`, of the first name that has one.
std::optional<RulesetVersion> find_ruleset_by_hash(Connection& db, std::string_view name, std::string_view hash);

/// Without a `version`, the latest.
std::optional<RulesetVersion> find_ruleset(Connection& db, std::string_view name,
                                           std::optional<std::int64_t> version = std::nullopt);

/// The latest version of each name past `after`, in order of name.
std::vector<RulesetVersion> list_rulesets(Connection& db, std::string_view after, std::int64_t limit);
/// The versions below `before`, newest first.
std::vector<RulesetVersion> list_ruleset_versions(Connection& db, std::string_view name, std::int64_t before,
                                                  std::int64_t limit);

}  // namespace store
}  // namespace riposte
