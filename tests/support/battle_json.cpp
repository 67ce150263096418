#include "tests/support/battle_json.hpp"

#include <map>
#include <stdexcept>

#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"

namespace riposte::test {
namespace {

const std::map<std::string_view, std::string_view> kWordings{
    {"battle_start", "battle starts"},
    {"battle_end", "battle ends"},
    {"round_start", "round {round} starts"},
    {"round_end", "round {round} ends"},
    {"turn_start", "{source} starts"},
    {"turn_end", "{source} ends"},
    {"skip", "{source} skips: {reason}"},
    {"cast", "{source} casts {skill}"},
    {"fizzle", "{source} fizzles {skill}: {reason}"},
    {"miss", "{source} misses {target}"},
    {"damage", "{target} loses {amount}"},
    {"heal", "{target} heals {amount}"},
    {"revive", "{target} revives with {amount}"},
    {"resource", "{target} {resource} {amount}"},
    {"buff_added", "{target} gains {buff}"},
    {"buff_removed", "{target} drops {buff}: {reason}"},
    {"trigger", "{source} triggers {buff}"},
    {"death", "{target} dies"},
    {"chain_cut", "chain cut"},
    {"warning", "warning"},
    {"extra_turn", "{target} earns a turn"},
    {"enter", "{source} enters"},
    {"leave", "{source} leaves: {reason}"},
    {"reposition", "{target} moves to {row}/{slot}"},
    {"summon", "{source} summons {target}"},
    {"transform", "{target} becomes {template}"},
    {"redirect", "{source} passes it to {target}"},
    {"skill_gained", "{target} learns {skill}"},
    {"card_created", "{target} gets {skill} in {into}"},
    {"card_moved", "{target} {skill}: {from} > {into}"},
    {"shuffle", "{target} shuffles {pile}"},
    {"skill_lost", "{target} forgets {skill}"},
};

std::string fill_in(std::string_view wording, const Json& event) {
  std::string text;
  for (auto open = wording.find('{'); open != std::string_view::npos; open = wording.find('{')) {
    const auto close = wording.find('}');
    text.append(wording.substr(0, open)).append(text_at(event, wording.substr(open + 1, close - open - 1)));
    wording.remove_prefix(close + 1);
  }
  return text.append(wording);
}

}  // namespace

std::string battle_text(const Result& result) {
  JsonWriter out;
  write_summary(out.begin_object(), result);
  write_events(out.key("events"), result.log);
  return out.end_object().take();
}

Json battle_json(const Result& result) { return Json::parse(battle_text(result)); }

Json play(const Json& request, std::uint64_t seed) { return battle_json(resolve(read_request(request), seed)); }

std::string text_at(const Json& json, std::string_view path) {
  const Json* value = json.find_pointer("/" + std::string(path));
  if (value == nullptr) return "-";
  return value->is_array() || value->is_object() || value->is_null() ? value->dump() : value->text();
}

std::int64_t whole_at(const Json& json, std::string_view path) {
  const std::string text = text_at(json, path);
  if (text == "-" || text.find_first_not_of("-0123456789") != std::string::npos) {
    throw std::runtime_error(std::string(path) + " is not a whole number in " + json.dump());
  }
  return std::stoll(text);
}

std::string sentence(const Json& event) {
  std::string text = event.at("type").text();
  if (const auto found = kWordings.find(text); found != kWordings.end()) return fill_in(found->second, event);
  for (const Json& field : event.children()) {
    const std::string& key = field.key();
    if (key == "seq" || key == "round" || key == "type" || key == "cause") continue;
    text.append(" ").append(key).append("=").append(text_at(event, key));
  }
  return text;
}

}  // namespace riposte::test
