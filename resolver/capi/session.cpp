#include "resolver/capi/session.hpp"
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "resolver/api/searching.hpp"
#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"

namespace riposte::capi {
namespace {

constexpr int kSaveFormat = 1;

std::string sides_of(const Json& request) {
  constexpr auto kKeptApart = std::to_array<std::string_view>({"ruleset", "engine", "seed", "commands"});
  JsonWriter out;
  out.begin_object();
  for (const Json& member : request.children()) {
    if (std::ranges::count(kKeptApart, member.key()) == 0) out.member(member.key(), member);
  }
  return out.end_object().take();
}

std::int64_t read_version(InputObject& save, std::string_view key, std::string_view what, std::int64_t newest) {
  const auto field = save.required(key);
  const auto version = field ? field->whole(1, limits::kSafeInteger) : std::nullopt;
  if (version > newest) field->fail(fmt::format("the save has {} {}, and this library has {}", what, *version, newest));
  return version.value_or(newest);
}

std::optional<Request> read_saved_request(const Input& saved, std::int64_t engine, const SharedRules& rules) {
  Json request = saved.json();
  if (request.is_object()) request.set("engine", Json::number(engine));
  return read_request(Input{request, saved.faults(), saved.pointer()}, RulesetChoice{.compiled = rules});
}

void check_rules(InputObject& save, const CompiledRuleset& rules) {
  const auto field = save.required("ruleset_hash");
  const auto hash = field ? field->text() : std::nullopt;
  if (hash && *hash != rules.hash)
    field->fail(fmt::format("the save was made under other rules; these have the hash {}", rules.hash));
}

Game resumed(const Request& request, std::uint64_t seed, std::span<const Command> commands) {
  Game game = play_commands(request, seed, commands);
  search_on(game);
  return game;
}

}  // namespace

Session start_session(const SharedRules& rules, const Json& request) {
  Faults faults;
  const std::optional<Request> read = read_request(Input{request, faults}, RulesetChoice{.compiled = rules});
  if (request.is_object() && (request.find("seed") == nullptr || request.at("seed").is_null()))
    faults.add("/seed", "'seed' is required: the library draws none of its own");
  faults.throw_if_any();
  return {rules->hash, sides_of(request), *read->seed,
          resumed(*read, *read->seed, read->commands.value_or(std::vector<Command>{}))};
}

Session restore_session(const SharedRules& rules, const Json& save) {
  Faults faults;
  InputObject object{Input{save, faults}};
  // Past either of these, any other fault would only mislead.
  read_version(object, "save_format", "format", kSaveFormat);
  faults.throw_if_any();
  const std::int64_t engine = read_version(object, "engine", "engine revision", kEngineRevision);
  check_rules(object, *rules);
  faults.throw_if_any();

  std::optional<Request> request;
  std::optional<std::int64_t> seed;
  std::vector<Command> commands;
  if (const auto field = object.required("request")) request = read_saved_request(*field, engine, rules);
  if (const auto field = object.required("seed")) seed = field->whole(0, limits::kSafeInteger);
  if (const auto field = object.required("commands")) commands = read_commands(*field);
  object.finish();
  faults.throw_if_any();
  const auto dice_seed = static_cast<std::uint64_t>(*seed);
  return {rules->hash, sides_of(save.at("request")), dice_seed, resumed(*request, dice_seed, commands)};
}

void write_save(JsonWriter& out, const Session& session) {
  out.begin_object().member("save_format", kSaveFormat).member("engine", session.game.engine());
  out.member("ruleset_hash", session.ruleset_hash).member("seed", session.seed).key("request").raw(session.request);
  write_commands(out.key("commands"), session.game.commands());
  out.end_object();
}

}  // namespace riposte::capi
