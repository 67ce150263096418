#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "resolver/log/text_log.hpp"
#include "tests/support/files.hpp"
#include "tests/support/heavy_requests.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

Result random_result(std::uint64_t seed) { return resolve(read_request(random_request(seed)), seed); }

/// A short battle with most kinds of record in it, so that every byte can be tried.
std::string small_blob() {
  Scenario fight{R"({
    "resources": {"mp": {"max": 9}},
    "damage_types": {"odd": [{"name": "third", "amount": "amount / 3 + 1 / 0"}]},
    "buffs": {"ward": {"shield": 3, "duration": {"turns": 2}}},
    "skills": {"zap": {"cost": {"mp": 1}, "actions": [
      {"action": "add_buff", "buff": "ward"}, {"action": "damage", "type": "odd", "amount": 50}]}}})"};
  fight.party("a", {.hp = 10, .skills = {"zap"}}).enemy("b", {.passives = {"counter"}});
  return encode_result(resolve(read_request(fight.request()), 1));
}

/// In the range code of 0.1.0.
std::string old_blob() { return project_file("tests/archive/logs/1.generated-1.1.bin"); }

/// Damage may go unnoticed, but then the result must be safe to show. Any other exception fails the test.
bool is_refused(std::string_view bytes) {
  try {
    decode_summary(bytes);
    const Result result = decode_result(bytes);
    battle_text(result);
    log_text(result.log);
    return false;
  } catch (const DamagedBlob&) {
    return true;
  }
}

TEST_CASE("a result reads back from its blob with no ruleset") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const Result result = random_result(seed);
    const Result decoded = decode_result(encode_result(result));
    REQUIRE(battle_text(decoded) == battle_text(result));
    REQUIRE(log_text(decoded.log) == log_text(result.log));
    REQUIRE(decoded.engine == result.engine);
  }
}

TEST_CASE("a log that is read in parts gives the same JSON and text") {
  const Result result = resolve(read_request(armies(12, 16)), 1);
  for (const std::size_t first : {0, 700, 1'000'000}) {
    std::string json = "[";
    std::string text;
    int parts = 0;
    for (const LogParts next = decode_in_parts(encode_result(result)); const auto part = next(); ++parts) {
      append_events(json, *part, first);
      text += log_text(*part);
    }
    JsonWriter whole;
    write_events(whole, result.log, first);
    CHECK(parts > 1);
    CHECK((json + "]" == whole.take()));
    CHECK((text == log_text(result.log)));
  }
}

TEST_CASE("a log reads back when it has more shapes of event than the coder keeps") {
  Result result{.outcome = "draw"};
  Names::Table names{""};
  for (std::uint32_t seq = 0; seq < 6'000; ++seq) {
    names.push_back(std::to_string(seq));
    result.log.events.push_back({.type = EventType::kMove,
                                 .source = UnitId{0},
                                 .target = UnitId{0},
                                 .names = {Symbol::kNone, Symbol::kNone, Symbol{seq % 1'500 + 1}},
                                 .numbers = {Fixed{seq}}});
  }
  result.log.names = {nullptr, names};
  result.log.unit_ids.emplace_back("unit");
  CHECK(battle_text(decode_result(encode_result(result))) == battle_text(result));
}

TEST_CASE("numbers of every size read back") {
  Result result = decode_result(small_blob());
  for (unsigned bits = 0; bits < 63; ++bits) {
    for (const std::int64_t unit : {std::int64_t{1}, std::int64_t{-10'000}, Fixed::kScale}) {
      const Fixed number = Arithmetic{}.times({std::int64_t{1} << bits}, unit);
      result.units.front().tally = {.damage_dealt = number, .damage_taken = number - Fixed{unit}};
      const Tally read = decode_summary(encode_result(result)).units.front().tally;
      REQUIRE(read.damage_dealt.micros == number.micros);
      REQUIRE(read.damage_taken.micros == (number - Fixed{unit}).micros);
    }
  }
}

TEST_CASE("steps of a breakdown of every size read back") {
  Result result = decode_result(small_blob());
  const Slice steps = std::ranges::find(result.log.events, EventType::kDamage, &Event::type)->details;
  REQUIRE(steps.size() > 1);
  const std::array sizes{Fixed{1},    Fixed{3}, kOne, Fixed::from_whole(7), Fixed::max() / Fixed::from_whole(900),
                         Fixed::max()};
  for (const Fixed before : sizes) {
    for (const Fixed size : sizes) {
      for (const Fixed after : {size, -size, kZero, size - Fixed{1}, size * Fixed{1'050'000}}) {
        result.log.details[steps.begin].amount = before;
        result.log.details[steps.begin + 1].amount = after;
        REQUIRE(battle_text(decode_result(encode_result(result))) == battle_text(result));
      }
    }
  }
}

TEST_CASE("a summary is the result without its events") {
  const Result result = random_result(1);
  Json expected = battle_json(result);
  expected.set("events", Json::array());
  CHECK(battle_json(decode_summary(encode_result(result))).dump() == expected.dump());
}

TEST_CASE("a blob that is cut short or runs on is refused") {
  const std::string blob = GENERATE(small_blob(), old_blob());
  for (std::size_t size = 0; size < blob.size(); ++size) {
    CAPTURE(size);
    REQUIRE(is_refused(blob.substr(0, size)));
  }
  CHECK(is_refused(blob + '\0'));
  CHECK_FALSE(is_refused(blob));
}

TEST_CASE("a blob with any byte changed is refused or safe to show") {
  const std::string blob = GENERATE(small_blob(), old_blob());
  for (std::size_t at = 0; at < blob.size(); ++at) {
    for (const int value : {0x00, 0x7F, 0xFF, blob[at] + 1, blob[at] - 1}) {
      std::string damaged = blob;
      damaged[at] = static_cast<char>(value);
      CAPTURE(at, value);
      REQUIRE_NOTHROW(is_refused(damaged));
    }
  }
}

TEST_CASE("a blob with a huge number spliced in is refused or safe to show") {
  const std::string blob = GENERATE(small_blob(), old_blob());
  for (std::size_t at = 0; at < blob.size(); ++at) {
    for (const int length : {4, 8, 9, 12}) {
      CAPTURE(at, length);
      REQUIRE_NOTHROW(is_refused(std::string(blob).replace(at, 1, repeated("\xFF", length) + '\x01')));
    }
  }
}

}  // namespace
}  // namespace riposte::test
