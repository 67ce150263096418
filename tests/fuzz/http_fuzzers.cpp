// A request's line, headers, query and chunks, and a list's cursor.
#include "resolver/json/faults.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/http/paging.hpp"
#include "service/http/transport/body_reader.hpp"
#include "service/http/transport/request_head.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace riposte::fuzz {
namespace {

void read_query(std::string_view target) {
  static const Json schemas = Json::parse(R"({
    "events": {"type": "boolean"}, "limit": {"type": "integer", "minimum": 1, "maximum": 500, "default": 50},
    "since": {"type": "string", "format": "date-time"}, "side": {"type": "array", "items": {"enum": ["a b", "c"]}},
    "tag": {"type": "string"}})");
  std::vector<QueryParameter> declared;
  for (const Json& schema : schemas.children()) declared.push_back({schema.key(), &schema});
  const Query query{target.substr(target.find('?') + 1), declared};
  require(query.integer("limit") >= 1 && query.integer("limit") <= 500, "a number stays within its schema");
  require(is_plain_text(query.text("tag").value_or("")), "a parameter is UTF-8");
  if (const auto since = query.time("since")) time_text(*since);
}

/// The body and the number of bytes that it took, or the refusal, when `input` arrives `step` bytes at a time.
std::string body_in_steps(const HttpRequest& request, std::string_view input, std::size_t step) {
  constexpr std::size_t kLimit = 100;
  std::string body;
  std::size_t used = 0;
  try {
    BodyReader reader{request, kLimit};
    for (std::size_t arrived = 0; arrived < input.size() && !reader.done();) {
      arrived += step;
      used += reader.read(input.substr(used, arrived - used), body);
    }
  } catch (const Problem& refusal) {
    return refusal.what();
  }
  require(body.size() <= kLimit, "a body stays within its limit");
  return body + std::to_string(used);
}

void run_http(std::string_view input) {
  const std::size_t size = head_size(input);
  if (size == 0) return;
  try {
    const HttpRequest request = parse_head(input.substr(0, size));
    wants_keep_alive(request);
    expects_continue(request);
    const std::string_view rest = input.substr(size);
    require(body_in_steps(request, rest, 1) == body_in_steps(request, rest, rest.size()),
            "a body is the same in whatever pieces it comes");
    read_query(request.target);
  } catch (const Problem& refusal) {
    require(is_plain_text(refusal.what()), "a refusal is UTF-8");
  } catch (const InvalidInput& refusal) {
    require(is_plain_text(refusal.what()), "a refusal is UTF-8");
  }
}

Seeds http_seeds() {
  return {
      "GET /v1/battles?limit=5&since=2032-02-29T23:30:00.123-01:30&tag=a:%C3%A9 HTTP/1.1\r\nHost: a\r\n\r\n",
      "POST /?events=false&side=a+b&side=c HTTP/1.0\nConnection: close, TE\nExpect: 100-continue\nContent-Length: "
      "2\n\n{}",
      "PUT /? HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1;a=b\r\n{\r\nA\r\n\"seed\": 1}\r\n0\r\nA: b\r\n\r\nGET"};
}

Page page_at(std::string_view cursor) { return {"GET /v1/battles", 50, cursor}; }

/// The input is tried as a cursor, and as the position in one whose check digits are right.
void run_cursor(std::string_view input) {
  for (const std::string& cursor : {std::string(input), page_at("").cursor_at(input)}) {
    try {
      const Page page = page_at(cursor);
      require(!page.after() || page.cursor_at(*page.after()) == cursor, "only a cursor that a list gave is taken");
      page.after_integer(0);
    } catch (const InvalidInput&) {
    }
  }
  if (is_plain_text(input))
    require(page_at(page_at("").cursor_at(input)).after() == input, "a cursor holds its position");
}

}  // namespace

const Fuzzer kHttp{"http", http_seeds, run_http};
const Fuzzer kCursor{"cursor", [] { return Seeds{"42", page_at("").cursor_at("-9223372036854775808")}; }, run_cursor};

}  // namespace riposte::fuzz
