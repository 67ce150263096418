#include "resolver/json/input.hpp"

#include <array>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::array<std::string_view, 4> kKnown{"cooldown", "cost", "hp", "max_hp"};

std::string_view suggestion(std::string_view name) { return likely_name(name, kKnown).value_or("nothing"); }

TEST_CASE("a slip of the fingers suggests the name that was meant") {
  CHECK(suggestion("cooldwn") == "cooldown");
  CHECK(suggestion("cots") == "cost");
  CHECK(suggestion("maxHp") == "max_hp");
  CHECK(suggestion("HP") == "hp");
}

TEST_CASE("a name like no other suggests nothing, and the message lists the choices") {
  CHECK(suggestion("duration") == "nothing");
  CHECK(suggestion("xy") == "nothing");
  CHECK(unknown_name("key", "xy", kKnown) == "unknown key 'xy'; expected one of 'cooldown', 'cost', 'hp', 'max_hp'");
  CHECK(unknown_name("key", "cots", kKnown) == "unknown key 'cots'; did you mean 'cost'?");
}

TEST_CASE("quoted text stays short, on one line and whole characters") {
  CHECK(quote("a\nb\x1b") == R"('a\u000ab\u001b')");
  CHECK(quote(repeated("龍", 500)) == "'" + repeated("龍", 140) + "...'");
}

TEST_CASE("an identifier is letters of any script, digits and underscores, with no digit first") {
  CHECK(is_identifier("_Max_hp2"));
  CHECK(is_identifier("défense２"));
  for (const char* name : {"", "2x", "a-b", "a b", "a×b", "\xC3", "a\xA9"}) CHECK_FALSE(is_identifier(name));
}

TEST_CASE("a whole number is never made from a fraction, a boolean, text or too large a number") {
  const Json json = Json::parse(R"([7.0, 1.9, true, "1", 4294967297, 18446744073709551617])");
  Faults faults;
  const auto items = Input{json, faults}.items();
  CHECK(items[0].whole(0, 10) == 7);
  for (std::size_t i = 1; i < items.size(); ++i) CHECK_FALSE(items[i].whole(0, 10).has_value());
  CHECK(faults.count() == 5);
  CHECK(faults.list()[0] == Fault{"/1", "must be a whole number from 0 to 10, not 1.9"});
}

TEST_CASE("an object reports its missing and unknown keys together") {
  const Json json = Json::parse(R"({"cots": 1})");
  Faults faults;
  InputObject object{Input{json, faults, "/skill"}};
  object.optional("cost");
  object.required("actions");
  object.finish();
  CHECK(faults.list() == std::vector<Fault>{{"/skill/actions", "'actions' is required"},
                                            {"/skill/cots", "unknown key 'cots'; did you mean 'cost'?"}});
  CHECK_THROWS_AS(faults.throw_if_any(), InvalidInput);
}

TEST_CASE("a flood of faults is listed up to a limit, and the rest are counted") {
  Faults faults;
  for (std::size_t i = 0; i < limits::kListedFaults + 5; ++i) faults.add("/" + std::to_string(i), "wrong");
  CHECK(faults.list().size() == limits::kListedFaults + 1);
  CHECK(faults.list().back().detail == "and 5 more");
}

}  // namespace
}  // namespace riposte::test
