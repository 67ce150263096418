#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <pugixml.hpp>
#include <system_error>

#include "resolver/core/text.hpp"
#include "resolver/testing/runner.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"

namespace riposte {
namespace {

struct TestArguments {
  std::string ruleset;
  std::vector<std::string> paths;
  std::string only;
  std::string junit;
  bool with_logs = false;
};

struct TestFile {
  JsonFile file;
  std::vector<testing::TestCase> tests;
};

/// A folder stands for the `.json` files in it, however deep, in order of path.
std::vector<std::string> test_files_at(const std::string& path) {
  std::error_code not_a_folder;
  if (!std::filesystem::is_directory(path, not_a_folder)) return {path};
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{path}) {
    // Editors leave hidden files beside those that are open.
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (entry.is_regular_file() && entry.path().extension() == ".json" && !is_hidden) paths.push_back(entry.path());
  }
  if (paths.empty()) throw BadInput(fmt::format("riposte: the folder {} has no .json file", quote(path)));
  std::ranges::sort(paths);
  return paths;
}

/// All are read before any is run, so that every fault is reported at once.
std::vector<TestFile> read_test_files(const TestArguments& arguments) {
  if (std::ranges::count(arguments.paths, "-") + int{arguments.ruleset == "-"} > 1)
    throw BadInput("riposte: only one of the files can be standard input");
  const auto ruleset = read_ruleset_file(JsonFile::ruleset(arguments.ruleset));
  std::vector<TestFile> files;
  std::string faults;
  for (const std::string& given : arguments.paths) {
    for (const std::string& path : test_files_at(given)) {
      try {
        JsonFile file{path};
        auto tests = file.read([&](const Input& input) { return testing::read_tests(input, ruleset); });
        for (testing::TestCase& test : tests) test.name = printable(test.name.empty() ? file.name() : test.name);
        std::erase_if(tests, [&](const auto& test) { return test.name.find(arguments.only) == std::string::npos; });
        if (!tests.empty()) files.push_back({std::move(file), std::move(tests)});
      } catch (const BadInput& error) {
        faults.append(faults.empty() ? "" : "\n").append(error.what());
      }
    }
  }
  if (!faults.empty()) throw BadInput(faults);
  if (files.empty()) throw BadInput("riposte: no test has " + quote(arguments.only) + " in its name");
  return files;
}

std::string details_of(const JsonFile& file, const testing::TestResult& result) {
  std::string text;
  for (const auto& [pointer, detail] : result.failures) text += fmt::format("{}: {}\n", file.place_of(pointer), detail);
  return text + fmt::format("\nThe battle, on seed {}:\n{}\n", result.seed, result.log);
}

/// XML has no way to write these two, and `printable` has seen to the control characters.
std::string for_xml(std::string text) {
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = text.find(banned, at)) != std::string::npos;)
      text.replace(at, banned.size(), "\uFFFD");
  }
  return text;
}

/// Runs them, prints each, and fills in their part of the JUnit report. Gives how many failed.
std::size_t run_test_file(const TestFile& each, bool with_logs, pugi::xml_node suite) {
  const std::string file_name = for_xml(printable(each.file.name()));
  std::size_t failed = 0;
  for (const testing::TestCase& test : each.tests) {
    const auto start = std::chrono::steady_clock::now();
    const testing::TestResult result = run_test(test);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const bool passed = result.failures.empty();
    const std::string details = details_of(each.file, result);
    print(fmt::format("{:4} {}\n{}", passed ? "ok" : "FAIL", test.name, !passed || with_logs ? details : ""));

    pugi::xml_node node = suite.append_child("testcase");
    node.append_attribute("name") = for_xml(test.name).c_str();
    node.append_attribute("classname") = file_name.c_str();
    node.append_attribute("file") = file_name.c_str();
    node.append_attribute("time") = fmt::format("{:.3f}", taken.count()).c_str();
    if (passed) continue;
    ++failed;
    pugi::xml_node failure = node.append_child("failure");
    failure.append_attribute("message") = for_xml(result.failures.front().detail).c_str();
    failure.text() = for_xml(details).c_str();
  }
  suite.append_attribute("name") = file_name.c_str();
  suite.append_attribute("tests") = each.tests.size();
  suite.append_attribute("failures") = failed;
  return failed;
}

void run_tests(const TestArguments& arguments) {
  pugi::xml_document report;
  pugi::xml_node suites = report.append_child("testsuites");
  std::size_t count = 0;
  std::size_t failed = 0;
  for (const TestFile& file : read_test_files(arguments)) {
    count += file.tests.size();
    failed += run_test_file(file, arguments.with_logs, suites.append_child("testsuite"));
  }
  suites.append_attribute("tests") = count;
  suites.append_attribute("failures") = failed;
  if (!arguments.junit.empty() && !report.save_file(arguments.junit.c_str(), "  "))
    throw std::system_error(errno, std::generic_category(), "cannot write " + quote(arguments.junit));
  if (failed > 0) throw std::runtime_error(fmt::format("{} of {} test{} failed", failed, count, count == 1 ? "" : "s"));
  print(fmt::format("{} test{} passed\n", count, count == 1 ? "" : "s"));
}

}  // namespace

Subcommand test_command() {
  const auto given = std::make_shared<TestArguments>();
  return {.name = "test",
          .summary = "Run a designer's tests of a ruleset",
          .options = {{"RULES", &given->ruleset, "The ruleset"},
                      {"TESTS", &given->paths, "Files of tests, or folders of them"},
                      {"--only", &given->only, "Run only the tests with this in their name", "TEXT"},
                      {"--log", &given->with_logs, "Print the battle of each test that passes, too"},
                      {"--junit", &given->junit, "Also write a JUnit XML report here", "FILE"}},
          .run = [given] { run_tests(*given); }};
}

}  // namespace riposte
