// Every route, on a real database. An input is `{"call": "GET /path?query", "body", "position"}`, where `position`
// becomes a cursor with the right check digits. No socket is opened and no worker runs, so no webhook is sent.
#include <map>

#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/http/paging.hpp"
#include "service/http/problems.hpp"
#include "service/http/routes.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/store/scratch_database.hpp"
#include "tests/support/files.hpp"

namespace riposte::fuzz {
namespace {

const Json& example_calls() {
  static const Json calls = Json::parse(test::project_file("tests/fuzz/routes.json"));
  return calls;
}

class FuzzedService {
 public:
  FuzzedService() {
    app_.simulations.time_limit = std::chrono::seconds{1};
    for (const auto add_routes : kRouteAreas) add_routes(router_);
    for (const Json& call : example_calls().children()) {
      const Reply reply = respond(call);
      if (reply.status >= 400) throw std::logic_error(call.at("call").text() + " in routes.json gives " + reply.body);
      if (const Json* name = call.find("id_as")) ids_[name->text()] = Json::parse(reply.body).at("id").text();
    }
  }

  Reply respond(const Json& call) const {
    const std::vector<std::string_view> words = split(call.at("call").text(), ' ');
    HttpRequest request{.method = std::string(words.front()), .target = std::string(words.back())};
    for (const auto& [name, id] : ids_) {
      if (const std::size_t at = request.target.find(name); at != std::string::npos)
        request.target.replace(at, name.size(), id);
    }
    if (const Json* position = call.find("position")) {
      const std::size_t query = request.target.find('?');
      const Page list{request.method + " " + request.target.substr(0, query), 1, ""};
      request.target += (query == std::string::npos ? "?cursor=" : "&cursor=") + list.cursor_at(position->text());
    }
    if (const Json* body = call.find("body")) request.body = body->dump();
    try {
      return router_.respond(request);
    } catch (const std::exception&) {
      return problem_reply(std::current_exception());
    }
  }

 private:
  test::ScratchDatabase database_;
  App app_{.db = *database_};
  Router router_{app_};
  /// What stands in a path for an id that the service made.
  std::map<std::string, std::string> ids_;
};

void run_route(std::string_view input) {
  static const FuzzedService service;
  Json call;
  try {
    call = Json::parse(input);
  } catch (const MalformedJson&) {
    return;
  }
  if (call.find("call") == nullptr) return;
  const Reply reply = service.respond(call);
  require(reply.status != 500, "no input gets a 500");
  if (reply.content_type.ends_with("json") && !reply.body.empty()) Json::parse(reply.body);
}

Seeds route_seeds() {
  Seeds seeds;
  for (const Json& call : example_calls().children()) seeds.push_back(call.dump());
  return seeds;
}

}  // namespace

const Fuzzer kRoutes{"routes", route_seeds, run_route};

}  // namespace riposte::fuzz
