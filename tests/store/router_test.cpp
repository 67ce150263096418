#include "service/http/problems.hpp"
#include "service/http/routes.hpp"
#include "tests/store/scratch_database.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

TEST_CASE("the routes and the OpenAPI document must agree") {
  const ScratchDatabase database;
  App app{.db = *database};
  Router router{app};
  CHECK_THROWS_AS(router.check_complete(), std::logic_error);
  CHECK_THROWS_AS(router.add("GET /undocumented", [](const Call&) { return Reply{}; }), std::logic_error);

  for (const auto add_routes : kRouteAreas) add_routes(router);
  CHECK_NOTHROW(router.check_complete());
}

TEST_CASE("an operation must name its scope") {
  CHECK(scope_of(Json::parse(R"({"security": [{"key": ["play"]}]})"), "GET /") == KeyScope::kPlay);
  CHECK(scope_of(Json::parse(R"({"security": []})"), "GET /") == KeyScope::kNone);
  for (const char* wrong : {"{}", R"({"security": [{}]})", R"({"security": [{"key": ["none"]}]})"}) {
    CHECK_THROWS_AS(scope_of(Json::parse(wrong), "GET /"), std::logic_error);
  }
}

TEST_CASE("a query is checked against its parameters' schemas") {
  const Json since = Json::parse(R"({"type": "string", "format": "date-time"})");
  const Json side = Json::parse(R"({"type": "array", "items": {"enum": ["a=b c", "d"]}})");
  const std::vector<QueryParameter> declared{{"since", &since}, {"side", &side}};

  const Query query{"side=a=b+c&since=2032-02-29T23:30:00.12345-01:30&side=d", declared};
  CHECK(query.all("side") == std::vector<std::string>{"a=b c", "d"});
  CHECK(time_text(*query.time("since")) == "2032-03-01T01:00:00.123Z");
  for (const char* wrong : {"side=e", "since=2031-02-29T00:00:00Z", "since=2031-01-01T00:00:00", "since=2031-01-01"}) {
    CHECK_THROWS_AS(Query(wrong, declared), InvalidInput);
  }
}

TEST_CASE("an unexpected failure's message stays out of the answer") {
  const Reply reply = problem_reply(std::make_exception_ptr(std::runtime_error("secret")));
  CHECK(reply.status == 500);
  CHECK(reply.headers.empty());
  CHECK(reply.failure == "secret");
  CHECK(reply.body.find("secret") == std::string::npos);
}

TEST_CASE("an unavailable store asks for a retry") {
  const Reply reply = problem_reply(std::make_exception_ptr(StoreUnavailable("locked")));
  CHECK(reply.status == 503);
  CHECK(reply.headers.at(0).first == "Retry-After");
}

}  // namespace
}  // namespace riposte::test
