#include "service/rulesets/rulesets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/limits.hpp"
#include "resolver/core/sha256.hpp"
#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/jobs/job_store.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostNamesCompared = 1'000;

bool is_ruleset_name(std::string_view name) {
  const auto forbidden = [](unsigned char c) { return c < 0x20 || c == 0x7F || c == '@'; };
  return !name.empty() && is_plain_text(name) && character_count(name) <= limits::kIdLength &&
         std::ranges::none_of(name, forbidden);
}

bool is_hash(std::string_view text) { return is_hex(text, 64); }

std::string unknown_ruleset(Connection& db, std::string_view name) {
  const std::vector<RulesetVersion> stored = store::list_rulesets(db, "", kMostNamesCompared);
  std::vector<std::string_view> names;
  names.reserve(stored.size());
  for (const RulesetVersion& ruleset : stored) names.emplace_back(ruleset.name);
  return unknown_name("ruleset", name, names) + (names.empty() ? "; none is stored yet" : "");
}

std::shared_ptr<const CompiledRuleset> compile_inline(App& app, const Input& input) {
  return app.rulesets.find(sha256_hex(input.json().dump()), [&] { return read_ruleset(input); });
}

RulesetNames::Meaning meaning_of(App& app, std::string_view reference) {
  const auto look_up = [&]() -> RulesetNames::Meaning {
    RulesetVersion found = app.db.glance([&](Connection& db) { return require_ruleset(db, reference); });
    return {std::move(found.name), found.version, std::move(found.hash)};
  };
  // Any node of a cluster may store a version.
  return app.cluster != nullptr ? look_up() : app.ruleset_names.find(reference, look_up);
}

void lock_ruleset(Connection& db, std::string_view name) { db.lock(std::string{"ruleset named "}.append(name)); }

std::string audited_version(const RulesetVersion& ruleset) {
  JsonWriter out;
  return out.begin_object().member("version", ruleset.version).member("hash", ruleset.hash).end_object().take();
}

PutRuleset add_version(Connection& db, std::string_view name, const CompiledRuleset& ruleset, const Publishing& how,
                       Time now) {
  const auto latest = store::find_ruleset(db, name);
  // Before the precondition, so that the retry of a write that did arrive succeeds.
  if (latest && latest->hash == ruleset.hash) return {.stored = *latest};
  const std::int64_t current = latest ? latest->version : 0;
  how.precondition.check(current);
  const RulesetVersion next{.name = std::string(name), .version = current + 1, .hash = ruleset.hash, .created_at = now};
  if (how.dry_run) return {.stored = next, .is_new = true};
  store::insert_ruleset_version(db, next, ruleset.text);
  if (latest) store::enqueue_job(db, kFollowJobName, name, now);
  store::audit(db, how.author,
               {.action = "ruleset.publish",
                .target_kind = "ruleset",
                .target = next.name,
                .before = latest ? audited_version(*latest) : "",
                .after = audited_version(next)},
               now);
  return {.stored = next, .is_new = true};
}

void write_listed(JsonWriter& out, const RulesetVersion& ruleset) {
  begin_version(out, ruleset).member("created_at", time_text(ruleset.created_at)).end_object();
}

}  // namespace

void check_ruleset_name(std::string_view name) {
  if (is_ruleset_name(name)) return;
  throw InvalidInput("", fmt::format("a ruleset's name has 1 to {} characters, with no '@' and no control character",
                                     limits::kIdLength));
}

PutRuleset put_ruleset(App& app, std::string_view name, const std::shared_ptr<const CompiledRuleset>& ruleset,
                       const Publishing& how) {
  check_ruleset_name(name);
  const auto put = [&](Connection& db) { return add_version(db, name, *ruleset, how, app.now()); };
  if (how.dry_run) return app.db.read(put);
  app.rulesets.add(ruleset);
  const RulesetNames::Change change{app.ruleset_names};
  return app.db.write([&](Connection& db) {
    lock_ruleset(db, name);
    return put(db);
  });
}

PutRuleset load_ruleset(App& app, std::string_view name, const std::shared_ptr<const CompiledRuleset>& ruleset) {
  const RulesetNames::Change change{app.ruleset_names};
  return app.db.write([&](Connection& db) -> PutRuleset {
    lock_ruleset(db, name);
    const std::optional<std::string> last = store::last_loaded_hash(db, name);
    if (last != ruleset->hash) store::set_last_loaded_hash(db, name, ruleset->hash);
    // With no record of a load, a file that is among the versions is taken to be where one came from.
    const bool is_known =
        last ? last == ruleset->hash : store::find_ruleset_by_hash(db, name, ruleset->hash).has_value();
    if (is_known) return {.stored = store::find_ruleset(db, name).value()};
    return add_version(db, name, *ruleset, {}, app.now());
  });
}

JsonWriter& begin_version(JsonWriter& out, const RulesetVersion& ruleset) {
  out.begin_object().member("name", ruleset.name).member("version", ruleset.version);
  return out.member("hash", ruleset.hash);
}

RulesetDocument get_ruleset(App& app, std::string_view reference) {
  return app.db.read([&](Connection& db) -> RulesetDocument {
    const RulesetVersion ruleset = require_ruleset(db, reference);
    JsonWriter out;
    begin_version(out, ruleset).member("created_at", time_text(ruleset.created_at));
    return {out.key("ruleset").raw(store::ruleset_text(db, ruleset.hash)).end_object().take(), ruleset.version};
  });
}

std::string list_ruleset_versions(App& app, std::string_view name, const Page& page) {
  const std::int64_t before = page.after_integer(std::numeric_limits<std::int64_t>::max());
  const auto rows = app.db.read([&](Connection& db) {
    return store::list_ruleset_versions(db, require_ruleset(db, name).name, before, page.fetch());
  });
  return page.document(rows, write_listed, [](const RulesetVersion& row) { return std::to_string(row.version); });
}

std::string list_rulesets(App& app, const Page& page) {
  const auto rows =
      app.db.read([&](Connection& db) { return store::list_rulesets(db, page.after().value_or(""), page.fetch()); });
  return page.document(rows, write_listed, [](const RulesetVersion& row) { return row.name; });
}

RulesetVersion require_ruleset(Connection& db, std::string_view reference) {
  const std::size_t at = reference.find('@');
  const std::string_view name = reference.substr(0, at);
  auto latest = is_ruleset_name(name) ? store::find_ruleset(db, name) : std::nullopt;
  if (!latest && is_hash(reference)) {
    if (auto found = store::find_ruleset_by_hash(db, "", reference)) return std::move(*found);
    throw Problem(Problem::kNotFound, "no published ruleset has the hash " + quote(reference));
  }
  if (!latest) throw Problem(Problem::kNotFound, unknown_ruleset(db, name));
  if (at == std::string_view::npos) return std::move(*latest);

  const std::string_view version = reference.substr(at + 1);
  auto found = is_hash(version) ? store::find_ruleset_by_hash(db, name, version)
                                : store::find_ruleset(db, name, parse_integer(version).value_or(0));
  if (found) return std::move(*found);
  throw Problem(Problem::kNotFound, fmt::format("ruleset {} has no version {}; its latest is {}", quote(name),
                                                quote(version), latest->version));
}

std::shared_ptr<const CompiledRuleset> compiled_ruleset(App& app, std::string_view hash) {
  return app.rulesets.find(std::string{hash}, [&] {
    return read_ruleset(Json::parse(app.db.read([&](Connection& db) { return store::ruleset_text(db, hash); })));
  });
}

RulesetChoice choose_ruleset(App& app, const Input& reference) {
  if (reference.json().is_object()) return {.compiled = compile_inline(app, reference)};
  if (!reference.json().is_string()) {
    reference.fail_type("a ruleset or the name of one");
    return {};
  }
  try {
    RulesetNames::Meaning found = meaning_of(app, reference.json().text());
    return {.compiled = compiled_ruleset(app, found.hash), .name = std::move(found.name), .version = found.version};
  } catch (const Problem& missing) {
    reference.fail(missing.what());
    return {};
  }
}

}  // namespace riposte
