#include "tests/support/examples.hpp"

#include <algorithm>

#include "resolver/read/ruleset_reader.hpp"
#include "tests/support/files.hpp"

namespace riposte::test {

Json example_battle(const std::string& name) {
  Json request = Json::parse(project_file("examples/" + name + "/battle.json"));
  request.set("ruleset", Json::parse(project_file("examples/" + name + "/rules.json")));
  return request;
}

bool shows(const Json& battle, Words facts) {
  const auto events = battle.at("events").children();
  return std::ranges::any_of(events.subspan(1), [&](const Json& event) {
    return std::ranges::all_of(facts, [&](std::string_view fact) {
      const Json* subject = &event;
      for (; fact.starts_with("cause/") && subject->find("cause") != nullptr; fact.remove_prefix(6)) {
        subject = &events[whole_at(*subject, "cause")];
      }
      const auto equals = fact.find('=');
      return text_at(*subject, fact.substr(0, equals)) == fact.substr(equals + 1);
    });
  });
}

Lines warned_at(const Json& ruleset) {
  Lines pointers;
  for (const Fault& warning : ruleset_warnings(*read_ruleset(ruleset))) pointers.push_back(warning.pointer);
  return pointers;
}

}  // namespace riposte::test
