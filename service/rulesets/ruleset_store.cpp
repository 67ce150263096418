#include "service/rulesets/ruleset_store.hpp"

namespace riposte::store {
namespace {

std::string select_versions(std::string_view rest) {
  return std::string{
      "SELECT v.name, v.version, t.hash, v.created_at "
      "FROM ruleset_versions v JOIN ruleset_texts t ON t.id = v.text_id "}
      .append(rest);
}

RulesetVersion read_version(const Row& row) {
  return {.name = row.text(0), .version = row.integer(1), .hash = row.text(2), .created_at = row.time(3)};
}

}  // namespace

std::int64_t put_ruleset_text(Connection& db, std::string_view hash, std::string_view text) {
  db.lock(kRulesetTextsLock, LockMode::kShared);
  const auto find = [&] { return db.integer("SELECT id FROM ruleset_texts WHERE hash = $1", {hash}); };
  if (const auto id = find()) return *id;
  db.send("INSERT INTO ruleset_texts (hash, document) VALUES ($1, $2) ON CONFLICT (hash) DO NOTHING", {hash, text});
  return find().value();
}

std::string ruleset_text(Connection& db, std::string_view hash) {
  return db.text("SELECT document FROM ruleset_texts WHERE hash = $1", {hash}).value();
}

void insert_ruleset_version(Connection& db, const RulesetVersion& ruleset, std::string_view text) {
  db.execute("INSERT INTO ruleset_versions (name, version, text_id, created_at) VALUES ($1, $2, $3, $4)",
             {ruleset.name, ruleset.version, put_ruleset_text(db, ruleset.hash, text), ruleset.created_at});
}

std::optional<std::string> last_loaded_hash(Connection& db, std::string_view name) {
  return db.text("SELECT hash FROM ruleset_loads WHERE name = $1", {name});
}

void set_last_loaded_hash(Connection& db, std::string_view name, std::string_view hash) {
  db.send("INSERT INTO ruleset_loads (name, hash) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET hash = $2",
          {name, hash});
}

std::optional<RulesetVersion> find_ruleset_by_hash(Connection& db, std::string_view name, std::string_view hash) {
  return db.one(select_versions("WHERE $1 IN ('', v.name) AND t.hash = $2 ORDER BY v.name, v.version DESC LIMIT 1"),
                {name, hash}, read_version);
}

std::optional<RulesetVersion> find_ruleset(Connection& db, std::string_view name, std::optional<std::int64_t> version) {
  if (version) return db.one(select_versions("WHERE v.name = $1 AND v.version = $2"), {name, *version}, read_version);
  return db.one(select_versions("WHERE v.name = $1 ORDER BY v.version DESC LIMIT 1"), {name}, read_version);
}

std::vector<RulesetVersion> list_rulesets(Connection& db, std::string_view after, std::int64_t limit) {
  return db.all(select_versions("WHERE v.name > $1 "
                                "AND v.version = (SELECT max(version) FROM ruleset_versions WHERE name = v.name) "
                                "ORDER BY v.name LIMIT $2"),
                {after, limit}, read_version);
}

std::vector<RulesetVersion> list_ruleset_versions(Connection& db, std::string_view name, std::int64_t before,
                                                  std::int64_t limit) {
  return db.all(select_versions("WHERE v.name = $1 AND v.version < $2 ORDER BY v.version DESC LIMIT $3"),
                {name, before, limit}, read_version);
}

}  // namespace riposte::store
