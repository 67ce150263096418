// One program for every fuzzer: riposte_fuzz --fuzzer=NAME --seeds=FOLDER [LIBFUZZER_FLAG...] FOLDER_OR_FILE
// libFuzzer ignores flags with two hyphens.
#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>

#include "tests/fuzz/fuzzer.hpp"

namespace riposte::fuzz {
namespace {

constexpr std::array kFuzzers{&kFormula, &kRuleset, &kRequest,  &kBlob, &kHttp,
                              &kCursor,  &kTable,   &kWorkbook, &kMap,  &kRoutes};

const Fuzzer* chosen = nullptr;
std::vector<Json> json_seeds;

std::string_view flag_value(std::span<char*> arguments, std::string_view flag) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) return argument.substr(flag.size());
  }
  return "";
}

void prepare(std::span<char*> arguments) {
  const auto* found = std::ranges::find(kFuzzers, flag_value(arguments, "--fuzzer="), &Fuzzer::name);
  if (found == kFuzzers.end()) throw std::invalid_argument("name a fuzzer with --fuzzer=NAME");
  chosen = *found;
  const std::filesystem::path folder = flag_value(arguments, "--seeds=");
  if (folder.empty()) return;
  create_directories(folder);
  int number = 0;
  for (const std::string& seed : chosen->seeds()) {
    std::ofstream{folder / ("seed-" + std::to_string(++number)), std::ios::binary} << seed;
    if (seed.starts_with('{')) json_seeds.push_back(Json::parse(seed));
  }
}

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace
}  // namespace riposte::fuzz

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  riposte::fuzz::prepare({*arguments, static_cast<std::size_t>(*count)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  riposte::fuzz::chosen->run(riposte::fuzz::as_text(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  using namespace riposte::fuzz;
  const bool by_value = !json_seeds.empty() && seed % 8 != 0;
  const std::string changed = by_value ? mutate_json(as_text(data, size), json_seeds, seed) : "";
  if (changed.empty() || changed.size() > most) return LLVMFuzzerMutate(data, size, most);
  return std::ranges::copy(changed, data).out - data;
}
