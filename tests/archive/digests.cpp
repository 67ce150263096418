// Checks that each archived request still gives its pinned digests, under each revision of the engine.
//
//   riposte_digests FOLDER              checks every line of each revision's file in FOLDER: REQUEST SEED DIGEST
//   riposte_digests FOLDER REQUEST N    prints the lines for seeds 1 to N, to append to the newest revision's file
//   riposte_digests FOLDER --work       prints FOLDER/work.txt, which the first form checks too: REQUEST WORK

#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>

#include "resolver/api/resolve.hpp"
#include "resolver/scheduler/queue.hpp"

namespace {

using std::filesystem::path;

std::string pins_of(int engine) {
  return engine == riposte::kFirstRevision ? "digests.txt" : "digests-" + std::to_string(engine) + ".txt";
}

riposte::Request load(const path& folder, const std::string& name, int engine) {
  const std::ifstream file{folder / "requests" / name};
  if (!file) throw std::runtime_error("cannot read the request " + name);
  std::ostringstream text;
  text << file.rdbuf();
  riposte::Json request = riposte::Json::parse(text.str());
  request.set("engine", riposte::Json::number(engine));
  return riposte::read_request(request);
}

bool check_revision(const path& folder, int engine, std::set<std::string>& pinned) {
  std::ifstream pins{folder / pins_of(engine)};
  int same = 0;
  int faults = 0;
  for (std::string line; std::getline(pins, line);) {
    std::string name;
    std::uint64_t seed = 0;
    std::string digest;
    if (!(std::istringstream{line} >> name >> seed >> digest)) throw std::runtime_error("not a pin: " + line);
    pinned.insert(name);
    const std::string now = riposte::resolve(load(folder, name, engine), seed).digest;
    ++(now == digest ? same : faults);
    if (now != digest) std::cout << line << " is now " << now << '\n';
  }
  std::cout << same << " digests of revision " << engine << " are unchanged\n";
  return same > 0 && faults == 0;
}

bool check(const path& folder) {
  std::set<std::string> pinned;
  bool holds = true;
  for (int engine = riposte::kFirstRevision; engine <= riposte::kEngineRevision; ++engine)
    holds &= check_revision(folder, engine, pinned);
  for (const auto& file : std::filesystem::directory_iterator{folder / "requests"}) {
    if (pinned.contains(file.path().filename().string())) continue;
    holds = false;
    std::cout << file.path().filename() << " has no pinned digest\n";
  }
  return holds;
}

/// Under the newest revision, with seed 1, and on auto-play.
std::int64_t work_of(const path& folder, const std::string& name) {
  const riposte::Request request = load(folder, name, riposte::kEngineRevision);
  riposte::Battle battle = riposte::new_battle(*request.setup, riposte::Dice{1}, request.bounds);
  riposte::run(battle);
  return battle.work_done();
}

/// Other work would end a battle that reaches the limit at another event.
bool check_work(const path& folder) {
  std::ifstream pins{folder / "work.txt"};
  int same = 0;
  int faults = 0;
  std::string name;
  for (std::int64_t work = 0; pins >> name >> work;) {
    const std::int64_t now = work_of(folder, name);
    ++(now == work ? same : faults);
    if (now != work) std::cout << "the work of " << name << " was " << work << ", and is now " << now << '\n';
  }
  std::cout << "the work of " << same << " requests is unchanged\n";
  return same > 0 && faults == 0;
}

void print_work(const path& folder) {
  std::ifstream pins{folder / pins_of(riposte::kEngineRevision)};
  std::set<std::string> names;
  for (std::string name, seed, digest; pins >> name >> seed >> digest;) names.insert(name);
  for (const std::string& name : names) std::cout << name << ' ' << work_of(folder, name) << '\n';
}

void print_pins(const path& folder, const std::string& name, std::uint64_t seeds) {
  const riposte::Request request = load(folder, name, riposte::kEngineRevision);
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    std::cout << name << ' ' << seed << ' ' << riposte::resolve(request, seed).digest << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 2) return check(argv[1]) && check_work(argv[1]) ? 0 : 1;
  if (argc == 3 && std::string_view{argv[2]} == "--work") {
    print_work(argv[1]);
    return 0;
  }
  if (argc != 4) throw std::runtime_error("usage: riposte_digests FOLDER [REQUEST SEEDS | --work]");
  print_pins(argv[1], argv[2], std::stoull(argv[3]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
