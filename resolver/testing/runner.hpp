#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "resolver/json/faults.hpp"
#include "resolver/testing/test_case.hpp"

namespace riposte::testing {

struct TestResult {
  /// Each says what was expected and what was got. None if it passed.
  std::vector<Fault> failures;
  /// Of a battle that failed, or else of the first.
  std::uint64_t seed = 0;
  std::string log;
};

TestResult run_test(const TestCase& test);

}  // namespace riposte::testing
