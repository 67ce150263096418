#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/json/json.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace riposte::fuzz {

using Seeds = std::vector<std::string>;

struct Fuzzer {
  std::string_view name;
  /// Good inputs to start from.
  Seeds (*seeds)();
  /// It catches the refusals that its parser promises. Any other exception is a finding.
  void (*run)(std::string_view input);
};

extern const Fuzzer kFormula, kRuleset, kRequest, kBlob, kHttp, kCursor, kTable, kWorkbook, kMap, kRoutes;

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken: ") + promise);
}

/// The requests of tests/archive, each with its ruleset inline.
const std::vector<Json>& archived_requests();

/// Changes one value of a JSON document, often to one that stands under the same key in `examples`. Changing bytes
/// alone would seldom get past the syntax. Gives nothing unless the input is an object.
std::string mutate_json(std::string_view input, std::span<const Json> examples, unsigned seed);

}  // namespace riposte::fuzz
