#include "resolver/json/json.hpp"

#include <limits>

#include "resolver/core/limits.hpp"
#include "resolver/core/sha256.hpp"
#include "resolver/json/writer.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

using namespace std::string_view_literals;

std::string canonical(std::string_view text) { return Json::parse(text).dump(); }

/// "POINTER: REASON", or nothing when the text parses.
std::string complaint(std::string_view text) {
  try {
    Json::parse(text);
    return "";
  } catch (const MalformedJson& error) {
    return error.pointer() + ": " + error.what();
  }
}

TEST_CASE("equal documents have one canonical text") {
  CHECK(canonical(R"({ "b": [1.0, 1e2, -0.50, -0.0], "a": "\u0041\/" })") == R"({"a":"A/","b":[1,100,-0.5,0]})");
  CHECK(canonical("\xEF\xBB\xBF{\r\n\t\"a\": null\r\n}\r\n") == R"({"a":null})");
}

TEST_CASE("numbers keep digits that a double would lose") {
  CHECK(canonical("[8999999999999.999999,18446744073709551617]") == "[8999999999999.999999,18446744073709551617]");
}

TEST_CASE("text that is not JSON is refused with its line and column") {
  CHECK(complaint("{\n  \"é\": [1,]\n}") == Mentions{"/é: not JSON", "line 2, column 11"});
  CHECK(complaint("# stats\n{}") == Mentions{"comments after //", "line 1, column 1"});
  CHECK(complaint("{} /* stats") == Mentions{"missing closing '*/'"});
  CHECK(complaint(R"({"a": 1,})") == Mentions{"no comma may follow"});
  for (const std::string_view text :
       {""sv, "{} x"sv, "{}\0x"sv, "\"\xFF\""sv, R"("\ud800")"sv, "1e999"sv, "{'a':1}"sv}) {
    CHECK(complaint(text) == Mentions{"not JSON"});
  }
}

/// Every value with its place, or the complaint.
std::string outcome_of(const std::string& text) {
  if (std::string fault = complaint(text); !fault.empty()) return fault;
  const Json json = Json::parse(text);
  std::string outcome = json.dump();
  for (const std::string_view pointer : {"", "/a", "/a/0", "/a/2", "/a/5", "/b", "/b/c", "/b/d"})
    outcome += ' ' + std::to_string(json.offset_of(pointer));
  return outcome;
}

TEST_CASE("plain text is read as it is when a comment leaves it to the full parser") {
  const std::string text = R"({"b": {"d":null, "c":[]}, "a": [0, -10, 2.50, true, "x y", 123456789012345678]})";
  const auto check = [](const std::string& changed) {
    CAPTURE(changed);
    REQUIRE(outcome_of("    " + changed) == outcome_of("/**/" + changed));
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    check(text.substr(0, at));
    check(std::string{text}.erase(at, 1));
    for (const char c : R"({}[]",:\-+.019eEcdn )"
                        "\t\n\x01\x7F\xC3"sv) {
      check(std::string{text}.insert(at, 1, c));
      check(std::string{text}.replace(at, 1, 1, c));
    }
  }
}

TEST_CASE("a duplicate key is refused with its pointer") {
  CHECK(complaint(R"({"a": [0, {"k/": 1, "z": 2, "k/": 3}]})") == Mentions{"/a/1/k~1: duplicate key", "column 29"});
}

TEST_CASE("comments stand wherever spaces may, and move no value's place") {
  constexpr std::string_view kText = "/**/{/* \"x\": */\"a\"/*/*/://\r[1/* 7 */,2//\n,/***/\"//\"/**/]//,\n,\"b\":3}//";
  const Json json = Json::parse(kText);
  CHECK(json.dump() == R"({"a":[1,2,"//"],"b":3})");
  CHECK(json.offset_of("/a") == kText.find(R"("a")"));
  CHECK(json.offset_of("/a/1") == kText.find('2'));
  CHECK(json.offset_of("/a/2") == kText.find(R"("//")"));
  CHECK(json.offset_of("/b") == kText.find(R"("b")"));
}

TEST_CASE("values are counted as they are parsed") {
  CHECK_NOTHROW(Json::parse(R"([1, /* , , */ {"a": ","}])", {.most_values = 4}));
  CHECK_THROWS_AS(Json::parse(R"(/* " */ [1, 2, 3, 4])", {.most_values = 4}), TooManyValues);
}

TEST_CASE("nesting is limited") {
  const auto nested = [](int depth) { return repeated("[", depth) + repeated("]", depth); };
  CHECK(complaint(nested(limits::kJsonDepth)).empty());
  CHECK(complaint(nested(limits::kJsonDepth + 1)) == Mentions{"too deep"});
  CHECK(complaint(nested(200'000)) == Mentions{"too deep"});
}

TEST_CASE("a pointer finds a value, and the place in the text of it or its nearest parent") {
  constexpr std::string_view kText = R"({"z": 0, "a/b": {"~": [10, 20]}})";
  const Json json = Json::parse(kText);
  CHECK(json.find_pointer("/a~1b/~0/1")->text() == "20");
  CHECK(json.find_pointer("/a~1b/~0/2") == nullptr);
  CHECK(json.find_pointer("/z/x") == nullptr);
  CHECK(json.offset_of("/a~1b/~0/1") == kText.find("20"));
  CHECK(json.offset_of("/a~1b/missing") == kText.find("\"a/b"));
}

TEST_CASE("editing keeps an object's keys in order") {
  Json json = Json::parse(R"({"b": 1, "d": 2})");
  json.set("c", Json::array()).push_back(Json::boolean(true));
  json.set("a", Json::string("x"));
  json.set("b", Json::number(-5));
  json.erase("d");
  CHECK(json.dump() == R"({"a":"x","b":-5,"c":[true]})");
}

TEST_CASE("the writer places commas, and writes null for what is not finite") {
  JsonWriter out;
  out.begin_object().member("a", Fixed{1'500'000}).key("b").begin_array().begin_object().end_object();
  out.value(0.1).value(std::numeric_limits<double>::infinity()).end_array().member("c", false).end_object();
  CHECK(out.take() == R"({"a":1.5,"b":[{},0.1,null],"c":false})");
}

TEST_CASE("any text survives being written and read") {
  std::string text = "é龍😀";
  for (int c = 0; c < 128; ++c) text += static_cast<char>(c);
  CHECK(Json::parse(JsonWriter{}.value(text).take()).text() == text);
}

TEST_CASE("SHA-256 gives its published vector") {
  CHECK(sha256_hex("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace riposte::test
