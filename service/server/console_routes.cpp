#include <algorithm>
#include <array>

#include "resolver/core/text.hpp"
#include "resolver/json/writer.hpp"
#include "service/base/embedded.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/battles/battle_scene.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"

namespace riposte {
namespace {

/// Only the console's own files run or load, and no string can become markup.
constexpr std::string_view kConsolePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

constexpr auto kConsoleTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".svg", "image/svg+xml"},
});

std::string_view built_in_file(const std::string& path) {
  const auto files = embedded_files();
  const auto file = std::ranges::find(files, std::string_view{path}, &EmbeddedFile::path);
  if (file == files.end()) throw Problem(Problem::kNotFound, "there is no file " + quote(path));
  return file->content;
}

Reply console_file(const std::string& path) {
  Reply reply = tagged_reply(std::string(built_in_file(path)));
  reply.headers.emplace_back("Content-Security-Policy", kConsolePolicy);
  reply.headers.emplace_back("Referrer-Policy", "no-referrer");
  // Modules of two releases must never mix.
  reply.headers.emplace_back("Cache-Control", "no-cache");
  for (const auto& [suffix, type] : kConsoleTypes) {
    if (path.ends_with(suffix)) reply.content_type = type;
  }
  return reply;
}

Reply get_console(const Call& /*call*/) { return console_file("console/index.html"); }

Reply get_console_file(const Call& call) {
  return console_file("console/" + call.path.at("folder") + "/" + call.path.at("file"));
}

Reply list_examples(const Call& /*call*/) {
  JsonWriter out;
  out.begin_object().key("items").begin_array();
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with("examples/") || file.name() != "rules.json") continue;
    Json rules = Json::parse(file.content);
    rules.erase("$schema");
    Json battle = Json::parse(built_in_file(std::string(file.folder()) + "battle.json"));
    battle.set("ruleset", std::move(rules));
    out.begin_object().member("name", split(file.path, '/').at(1)).member("battle", battle).end_object();
  }
  return {out.end_array().end_object().take()};
}

Reply get_battle_scene(const Call& call) { return {battle_scene(call.app, call.path.at("id"))}; }

}  // namespace

void add_console_routes(Router& router) {
  router.add("GET /", get_console);
  router.add("GET /console/{folder}/{file}", get_console_file);
  router.add("GET /v1/examples", list_examples);
  router.add("GET /v1/battles/{id}/scene", get_battle_scene);
}

}  // namespace riposte
