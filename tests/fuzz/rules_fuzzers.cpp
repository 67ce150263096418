// Formulas, rulesets, battle requests and the stored blob.
#include <algorithm>
#include <array>
#include <filesystem>
#include <random>
#include <set>

#include "resolver/api/resolve.hpp"
#include "resolver/log/digest.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "resolver/log/text_log.hpp"
#include "service/base/encoding.hpp"
#include "service/battles/battle_blob.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/files.hpp"

namespace riposte::fuzz {
namespace {

/// Runs `read` on a user's document. A refusal must be fit to go in an answer.
void read_document(std::string_view input, void (*read)(Json&)) {
  try {
    Json document = Json::parse(input);
    read(document);
  } catch (const MalformedJson& error) {
    Json::parse(Json::string(error.what() + error.pointer()).dump());
  } catch (const InvalidInput& error) {
    Json::parse(Json::string(error.what()).dump());
  }
}

std::string as_answer(const Result& result) {
  JsonWriter out;
  write_summary(out.begin_object(), result);
  write_events(out.key("events"), result.log);
  return out.end_object().take();
}

Result play_briefly(Json request, int rounds) {
  read_request(request);
  // A battle of thousands of rounds is legal, and would take the fuzzer's time.
  Json& ruleset = *request.find_pointer("/ruleset");
  if (ruleset.find("battle") == nullptr) ruleset.set("battle", Json::object());
  ruleset.find_pointer("/battle")->set("max_rounds", Json::number(rounds));
  Request read = read_request(request);
  // Under the sanitizers, the whole limit on work takes most of a minute.
  read.bounds.work /= 100;
  return resolve(read, 1);
}

void play_and_store(Json& request) {
  const Result result = play_briefly(request, 4);
  require(as_answer(decode_result(encode_result(result))) == as_answer(result), "a result reads back from its blob");
  log_text(result.log);
}

void add_formulas(const Json& value, std::set<std::string>& formulas) {
  if (value.is_string() && (value.key() == "amount" || value.key() == "if")) formulas.insert(value.text());
  for (const Json& child : value.children()) add_formulas(child, formulas);
}

const Json& formula_stage() {
  static const Json stage = Json::parse(R"json({
    "ruleset": {"format": 1, "attributes": {"atk": {}, "def": {}}, "resources": {"mp": {"max": 9}},
      "constants": {"K": 2}, "formulas": {"twice": {"parameters": ["x"], "formula": "x * 2"}},
      "tables": {"curve": {"rows": {"1": 1, "9": 5}, "between": "linear"}, "chart": {"rows": {"a": {"b": 2}}}},
      "damage_types": {"hit": [{"name": "all", "amount": "amount"}]},
      "skills": {"hit": {"fields": {"power": 2},
        "actions": [{"action": "damage", "type": "hit", "amount": "twice(2)"}]}},
      "buffs": {"ward": {"values": {"power": 3}, "modifiers": [{"attribute": "atk", "add": 1}],
        "triggers": [{"on": "damage", "target": "self", "actions": [{"action": "heal", "amount": 1}]}]}}},
    "party": {"units": [{"id": "a", "attributes": {"max_hp": 50, "atk": 7}, "skills": ["hit"], "buffs": ["ward"]}]},
    "enemy": {"units": [{"id": "b", "attributes": {"max_hp": 50}, "skills": ["hit"], "tags": ["b"]}]}})json");
  return stage;
}

Seeds formula_seeds() {
  // Throws if the request is refused whatever its formulas, which would leave nothing to test.
  read_request(formula_stage());
  std::set<std::string> formulas;
  for (const Json& request : archived_requests()) add_formulas(request, formulas);
  // A sample, or a short run would be over before it had changed any.
  Seeds seeds{"twice(K) ** 2 + curve(3) + chart('a', target)", "event.stage.all ? buff.power : -1e3%"};
  std::ranges::sample(formulas, std::back_inserter(seeds), 40, std::minstd_rand{1});
  return seeds;
}

/// Each place has other names in scope, and the input's length chooses one.
void run_formula(std::string_view input) {
  static constexpr auto kPlaces = std::to_array<std::string_view>(
      {"/ruleset/skills/hit/actions/0/amount", "/ruleset/buffs/ward/triggers/0/actions/0/amount",
       "/ruleset/damage_types/hit/0/amount", "/ruleset/buffs/ward/modifiers/0/add", "/ruleset/formulas/twice/formula"});
  if (!is_plain_text(input)) return;
  Json request = formula_stage();
  request.find_pointer(kPlaces[input.size() % kPlaces.size()])->assign(Json::string(input));
  try {
    as_answer(play_briefly(request, 1));
  } catch (const InvalidInput& error) {
    require(is_plain_text(error.what()), "a fault is UTF-8");
  }
}

Seeds from_each_request(std::string (*make)(const Json&)) {
  Seeds seeds;
  for (const Json& request : archived_requests()) seeds.push_back(make(request));
  return seeds;
}

Seeds ruleset_seeds() {
  Seeds seeds = from_each_request([](const Json& request) { return request.at("ruleset").dump(); });
  seeds.emplace_back(R"json({"format": 1, "attributes": {"攻击": {"min": null}},
    "action_lists": {"afflict": {"parameters": ["power", "status"], "actions": [{"action": "repeat", "times": "power",
      "actions": [{"action": "add_buff", "buff": "$status", "if": "!has_buff(target, '$status')"}]}]}},
    "skills": {"hit": {"cooldown": "self.攻击", "fields": {"power": 1}, "actions": [
                 {"action": "run", "list": "afflict", "arguments": {"power": "skill.power", "status": 7}}]},
               "hit+": {"extends": "hit", "fields": {"power": 2}}},
    "buffs": {"7": {"values": {"dose": 1}}, "8": {"extends": 7, "shield": "buff.dose"}}})json");
  return seeds;
}

void check_ruleset(Json& document) {
  const auto compiled = read_ruleset(document);
  ruleset_warnings(*compiled);
  Faults faults;
  const Json stored = Json::parse(compiled->text);
  const auto again = read_ruleset(Input{stored, faults});
  require(again != nullptr && again->text == compiled->text, "a stored ruleset reads back the same");
}

/// Damage may go unnoticed, but then the result must be safe to show.
void run_blob(std::string_view input) {
  try {
    unpack_battle(input);
  } catch (const DamagedBlob&) {
    // Its checksum stops nearly every change, so the result's reader gets the input itself.
  }
  try {
    decode_summary(input);
    const Result result = decode_result(input);
    as_answer(result);
    log_text(result.log);
    round_digests_of(result.log);
  } catch (const DamagedBlob&) {
  }
}

Seeds blob_seeds() {
  Seeds seeds = from_each_request([](const Json& archived) {
    // Its commands are for its own number of rounds.
    Json request = archived;
    request.erase("commands");
    request.erase("cut_short");
    for (const std::string_view side : {"/party", "/enemy"}) {
      if (Json* given = request.find_pointer(side)) given->erase("control");
    }
    return encode_result(play_briefly(request, 2));
  });
  seeds.push_back(test::project_file("tests/archive/logs/1.mechanics-1.1.bin"));
  seeds.push_back(pack_battle({.input = "{}", .result = seeds.front()}));
  return seeds;
}

}  // namespace

const std::vector<Json>& archived_requests() {
  static const std::vector<Json> requests = [] {
    std::set<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator{test::project_path("tests/archive/requests")}) {
      names.insert(file.path().filename());
    }
    std::vector<Json> parsed;
    parsed.reserve(names.size());
    for (const std::string& name : names)
      parsed.push_back(Json::parse(test::project_file("tests/archive/requests/" + name)));
    return parsed;
  }();
  return requests;
}

const Fuzzer kFormula{"formula", formula_seeds, run_formula};
const Fuzzer kRuleset{"ruleset", ruleset_seeds, [](std::string_view input) { read_document(input, check_ruleset); }};
const Fuzzer kRequest{"request", [] { return from_each_request([](const Json& request) { return request.dump(); }); },
                      [](std::string_view input) { read_document(input, play_and_store); }};
const Fuzzer kBlob{"blob", blob_seeds, run_blob};

}  // namespace riposte::fuzz
