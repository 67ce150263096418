// Checks that each archived request still gives its pinned digests. One that names no `engine` is of revision 1.
//
//   riposte_digests FOLDER              checks every line of FOLDER/digests.txt: REQUEST SEED DIGEST
//   riposte_digests FOLDER REQUEST N    prints the lines for seeds 1 to N, to append to that file

#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>

#include "resolver/api/resolve.hpp"

namespace {

using std::filesystem::path;

riposte::Request load(const path& folder, const std::string& name) {
  const std::ifstream file{folder / "requests" / name};
  if (!file) throw std::runtime_error("cannot read the request " + name);
  std::ostringstream text;
  text << file.rdbuf();
  riposte::Json request = riposte::Json::parse(text.str());
  if (request.find("engine") == nullptr) request.set("engine", riposte::Json::number(riposte::kFirstRevision));
  return riposte::read_request(request);
}

bool check(const path& folder) {
  std::ifstream pins{folder / "digests.txt"};
  std::set<std::string> pinned;
  int same = 0;
  int faults = 0;
  for (std::string line; std::getline(pins, line);) {
    std::string name;
    std::uint64_t seed = 0;
    std::string digest;
    if (!(std::istringstream{line} >> name >> seed >> digest)) throw std::runtime_error("not a pin: " + line);
    pinned.insert(name);
    const std::string now = riposte::resolve(load(folder, name), seed).digest;
    ++(now == digest ? same : faults);
    if (now != digest) std::cout << line << " is now " << now << '\n';
  }
  for (const auto& file : std::filesystem::directory_iterator{folder / "requests"}) {
    if (pinned.contains(file.path().filename())) continue;
    ++faults;
    std::cout << file.path().filename() << " has no pinned digest\n";
  }
  std::cout << same << " digests are unchanged\n";
  return same > 0 && faults == 0;
}

void print_pins(const path& folder, const std::string& name, std::uint64_t seeds) {
  const riposte::Request request = load(folder, name);
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    std::cout << name << ' ' << seed << ' ' << riposte::resolve(request, seed).digest << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 2) return check(argv[1]) ? 0 : 1;
  if (argc != 4) throw std::runtime_error("usage: riposte_digests FOLDER [REQUEST SEEDS]");
  print_pins(argv[1], argv[2], std::stoull(argv[3]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
