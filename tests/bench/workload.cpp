// `workload simulate|resolve|post BATTLES BATTLE.json [RULES.json]` plays one request on fixed seeds, on one thread,
// and prints the events and the CPU time that it took. Reading the ruleset is not timed.

#include <fmt/format.h>

#include <ctime>
#include <fstream>
#include <sstream>

#include "resolver/analysis/trial.hpp"
#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"

namespace riposte {
namespace {

std::string contents(const std::string& path) {
  std::ifstream file{path};
  if (!file) throw std::runtime_error("can't read " + path);
  return (std::ostringstream{} << file.rdbuf()).str();
}

/// All that the library does for one POST. Gives the number of events.
std::size_t post(const std::string& text, const RulesetFinder& find_rules, std::uint64_t seed) {
  const Result result = resolve(read_request(Json::parse(text), find_rules), seed);
  JsonWriter out;
  write_summary(out.begin_object(), result);
  write_events(out.key("events"), result.log);
  encode_result(result);
  return result.log.events.size();
}

/// callgrind counts only within this.
[[gnu::noinline]] void measured_battles(std::int64_t count, const std::function<void(std::int64_t)>& play_one) {
  for (std::int64_t seed = 0; seed < count; ++seed) play_one(seed);
}

void play(const std::vector<std::string>& words) {
  if (words.size() < 3) throw std::runtime_error("usage: workload simulate|resolve|post BATTLES BATTLE [RULES]");
  const std::string& mode = words[0];
  if (mode != "simulate" && mode != "resolve" && mode != "post") throw std::runtime_error("no mode is named " + mode);
  Json document = Json::parse(contents(words[2]));
  const RulesetChoice rules{
      read_ruleset(words.size() > 3 ? Json::parse(contents(words[3])) : *document.find("ruleset"))};
  const RulesetFinder find_rules = [&rules](const Input& /*name*/) -> const RulesetChoice& { return rules; };
  document.set("ruleset", Json::string("stored"));
  const std::string text = document.dump();
  const Request request = read_request(document, find_rules);
  const simulation::Trial trial{.setups = {request.setup}};
  simulation::TrialPlayer player{trial};

  std::size_t events = 0;
  const std::clock_t start = std::clock();
  measured_battles(std::stol(words[1]), [&](std::int64_t seed) {
    if (mode == "simulate") player.play(seed);
    if (mode == "resolve") events += resolve(request, seed).log.events.size();
    if (mode == "post") events += post(text, find_rules, seed);
  });
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  fmt::print("{{\"events\": {}, \"seconds\": {}}}\n", events, seconds);
}

}  // namespace
}  // namespace riposte

int main(int argc, char** argv) {
  try {
    riposte::play({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
