// Looks for requests whose time is far out of line with their work. It compares CPU times only with each other, and
// takes the best of several tries, so a slow or busy machine does not fail it.

#include <ctime>

#include "resolver/read/request_reader.hpp"
#include "resolver/scheduler/queue.hpp"
#include "tests/support/heavy_requests.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// Events have a limit of their own. This is about what the engine's share of one takes.
constexpr std::int64_t kWorkOfAnEvent = 50;
constexpr double kFarOutOfLine = 12;

/// Seconds for a unit of work, over a stretch of battle after its start.
double cost_of_work(const Request& request) {
  constexpr std::int64_t kStretch = 1'500'000;
  Battle battle = new_battle(*request.setup, Dice{1}, {.work = 20 * kStretch, .last_seq = 10'000});
  battle.work_left = kStretch;
  const std::clock_t start = std::clock();
  run(battle);
  const auto seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  // A short battle is all overhead, and no danger.
  const std::int64_t done = std::min(kStretch - battle.work_left, kStretch) + battle.next_seq * kWorkOfAnEvent;
  return seconds / static_cast<double>(std::max(done, kStretch / 10));
}

/// The same rules, for many copies of each unit and many rounds.
Json crowded(Json request, int copies) {
  request.find_pointer("/ruleset/battle")->set("max_rounds", Json::number(1'000));
  if (request.find_pointer("/encounter/grid") != nullptr) return request;
  for (const char* side : {"/party/units", "/enemy/units"}) {
    Json& units = *request.find_pointer(side);
    const Json originals = units;
    for (int i = 1; i < copies; ++i) {
      for (Json unit : originals.children()) {
        unit.set("id", Json::string(unit.at("id").text() + "-" + std::to_string(i)));
        unit.erase("slot");
        units.push_back(std::move(unit));
      }
    }
  }
  return request;
}

TEST_CASE("no request takes far longer for its work than most do") {
  std::vector<HeavyRequest> all = heavy_requests();
  for (int seed = 0; seed < battles_to_try() / 5; ++seed)
    all.push_back({"random rules of seed " + std::to_string(seed), crowded(random_request(seed), 30)});
  std::vector<Request> requests;
  std::vector<double> costs;
  for (const auto& [name, document] : all) {
    INFO(name);
    costs.push_back(cost_of_work(requests.emplace_back(read_request(document))));
  }
  std::vector<double> sorted = costs;
  std::ranges::sort(sorted);
  const double usual = sorted[sorted.size() / 2];

  for (std::size_t i = 0; i < all.size(); ++i) {
    for (int tries = 0; tries < 5 && costs[i] > kFarOutOfLine * usual; ++tries)
      costs[i] = std::min(costs[i], cost_of_work(requests[i]));
    INFO(all[i].name);
    CHECK(costs[i] / usual <= kFarOutOfLine);
  }
}

TEST_CASE("a watcher hears of any long battle, and can end it") {
  struct Ended {};
  constexpr std::int64_t kStretch = 8'000'000;
  for (const auto& [name, document] : heavy_requests()) {
    INFO(name);
    const Request request = read_request(document);
    Battle battle = new_battle(*request.setup, Dice{1}, {.work = 4 * kStretch, .last_seq = 10'000});
    battle.work_left = kStretch;
    int looks = 0;
    const WorkWatcher watcher{[&] {
      if (++looks == 2) throw Ended{};
    }};
    try {
      run(battle);
      CHECK(battle.work_left > 0);
    } catch (const Ended&) {
      CHECK(!battle.over());
    }
  }
}

}  // namespace
}  // namespace riposte::test
