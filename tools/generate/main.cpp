#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <span>
#include <sstream>

#include "tools/generate/event_schema.hpp"
#include "tools/generate/model.hpp"

namespace {

std::map<std::string, std::string> generated_files() {
  using namespace riposte::generate;
  const Model request = request_model();
  return {{"schema/ruleset.schema.json", schema_text(ruleset_model())},
          {"schema/request.schema.json", schema_text(request)},
          {"schema/event.schema.json", event_schema_text()},
          {"console/lib/events.js", console_events_text()},
          {"docs/design/reference.md", reference_text(request)}};
}

int run(bool write, const std::filesystem::path& root) {
  int status = 0;
  for (const auto& [name, text] : generated_files()) {
    if (write) std::ofstream{root / name, std::ios::binary} << text;
    std::ostringstream found;
    found << std::ifstream{root / name, std::ios::binary}.rdbuf();
    if (found.str() == text) continue;
    std::cerr << name << " is stale: run cmake --build build --target generate\n";
    status = 1;
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  const std::string_view mode = arguments.size() == 3 ? arguments[1] : "";
  if (mode != "write" && mode != "check") {
    std::cerr << "usage: riposte_generate write|check ROOT\n";
    return 2;
  }
  return run(mode == "write", arguments[2]);
}
