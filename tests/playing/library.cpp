#include "tests/playing/library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/json/faults.hpp"

namespace riposte::test {

std::string Reply::fault() const {
  const Json answer = json();
  const Json& first = answer.at("errors").children().front();
  return first.at("pointer").text() + ": " + first.at("detail").text();
}

const std::string& Reply::ok() const {
  if (status != RIPOSTE_OK) throw std::runtime_error(text);
  return text;
}

LoadedRules load_rules(const Json& ruleset) {
  riposte_rules* rules = nullptr;
  call(riposte_load_rules, ruleset.dump().c_str(), &rules).ok();
  return {rules, riposte_free_rules};
}

Embedded::Embedded(LoadedRules rules, const Json& request) : rules_(std::move(rules)) {
  riposte_battle* battle = nullptr;
  call(riposte_start, rules_.get(), request.dump().c_str(), &battle).ok();
  battle_.reset(battle);
}

void Embedded::reload() {
  const std::string saved = save();
  battle_.reset();
  riposte_battle* battle = nullptr;
  call(riposte_restore, rules_.get(), saved.c_str(), &battle).ok();
  battle_.reset(battle);
}

void Embedded::play_out() const {
  while (waiting()) {
    const Json open = Json::parse(options());
    const Json& question = open.children().front();
    const auto is_usable = [](const Json& option) { return option.at("usable").text() == "true"; };
    play(command_for(question, *std::ranges::find_if(question.at("options").children(), is_usable)).dump());
  }
}

Lines Embedded::questions() const {
  const Json open = Json::parse(options());
  Lines lines;
  for (const Json& each : open.children())
    lines.push_back(fmt::format("{} {} {}", text_at(each, "turn"), text_at(each, "unit"), text_at(each, "kind")));
  return lines;
}

Lines Embedded::choices() const {
  const Json open = Json::parse(options());
  Lines lines;
  for (const Json& option : open.children().front().at("options").children()) {
    std::string& line = lines.emplace_back(option.at("skill").is_null() ? "-:" : text_at(option, "skill") + ":");
    if (option.find("unit") != nullptr) line.insert(0, text_at(option, "unit") + " ");
    if (!option.at("reason").is_null()) line += " " + text_at(option, "reason");
    for (const Json& target : option.at("targets").children()) line += " " + target.text();
  }
  return lines;
}

Lines Embedded::log(Words types) const {
  const Json all = Json::parse(events());
  Lines lines;
  for (const Json& event : all.children()) {
    if (std::ranges::count(types, event.at("type").text()) > 0) lines.push_back(sentence(event));
  }
  return lines;
}

Json command_for(const Json& question, const Json& option) {
  Json command = Json::object();
  command.set("turn", question.at("turn"));
  command.set("unit", (option.find("unit") != nullptr ? option : question).at("unit"));
  command.set("skill", option.at("skill"));
  if (const Json* card = option.find("card")) command.set("card", *card);
  if (const Json* cell = option.find_pointer("/cells/0")) command.set("cell", *cell);
  return command;
}

Json commanded(Json request, Words sides) {
  for (const std::string_view side : sides)
    request.find_pointer(pointer_to("", side))->set("control", Json::string("commands"));
  return request;
}

}  // namespace riposte::test
