#include "service/cli/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <iterator>
#include <system_error>

#include "resolver/core/text.hpp"

namespace riposte {
namespace {

/// A pointer holds the user's keys, which must not break the line or steer the terminal.
std::string without_controls(std::string_view text) {
  std::string shown;
  for (const unsigned char c : text) shown += c < 0x20 || c == 0x7F ? fmt::format("\\u{:04x}", c) : std::string(1, c);
  return shown;
}

}  // namespace

std::string read_file(const std::string& path) {
  const auto close = [](std::FILE* opened) { std::fclose(opened); };
  const std::unique_ptr<std::FILE, decltype(close)> opened{path == "-" ? nullptr : std::fopen(path.c_str(), "rb")};
  std::FILE* file = path == "-" ? stdin : opened.get();
  std::string bytes;
  std::array<char, 65'536> chunk{};
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
  }
  if (file == nullptr || std::ferror(file) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw BadInput(fmt::format("riposte: cannot read {}: {}", quote(path), cause));
  }
  return bytes;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

Json JsonFile::parse(const std::string& path) {
  const Source& source = sources_.emplace_back(Source{path == "-" ? "<stdin>" : path, read_file(path), next_offset()});
  try {
    return Json::parse(source.text, {.first_offset = static_cast<std::uint32_t>(source.first_offset)});
  } catch (const MalformedJson& error) {
    const std::string_view detail = error.what();
    const Fault fault{error.pointer(), std::string(detail.substr(0, detail.rfind(" (line ")))};
    throw BadInput(line_for(source.first_offset + error.offset(), "error", fault));
  }
}

std::size_t JsonFile::next_offset() const {
  // The end of a text is a place too.
  return sources_.empty() ? 0 : sources_.back().first_offset + sources_.back().text.size() + 1;
}

std::string JsonFile::place_at(std::size_t offset) const {
  const Source& source = *std::prev(std::ranges::upper_bound(sources_, offset, {}, &Source::first_offset));
  const auto [line, column] = position_of(source.text, offset - source.first_offset);
  return fmt::format("{}:{}:{}", without_controls(source.name), line, column);
}

std::string JsonFile::line_for(std::size_t offset, std::string_view severity, const Fault& fault) const {
  return fmt::format("{}: {}: {}{}{}", place_at(offset), severity, without_controls(fault.pointer),
                     fault.pointer.empty() ? "" : ": ", fault.detail);
}

std::string JsonFile::describe(std::vector<Fault> faults, std::string_view severity) const {
  // Faults of the whole document go last, since one of them counts those left unlisted.
  std::ranges::stable_sort(faults, {}, [&](const Fault& fault) {
    return fault.pointer.empty() ? next_offset() : json_.offset_of(fault.pointer);
  });
  std::string lines;
  for (const Fault& fault : faults) {
    lines += (lines.empty() ? "" : "\n") + line_for(json_.offset_of(fault.pointer), severity, fault);
  }
  return lines;
}

std::shared_ptr<const CompiledRuleset> read_ruleset_file(const JsonFile& file) {
  return file.read([](const Input& input) { return read_ruleset(input); });
}

std::size_t report_warnings(const JsonFile& file, const CompiledRuleset& ruleset) {
  const std::vector<Fault> warnings = ruleset_warnings(ruleset);
  if (!warnings.empty()) fmt::print(stderr, "{}\n", file.describe(warnings, "warning"));
  return warnings.size();
}

Request read_request_file(const std::string& path, const std::string& ruleset_path) {
  if (path == "-" && ruleset_path == "-") throw BadInput("riposte: only one of the two files can be standard input");
  return read_request_file(JsonFile::request(path), ruleset_path);
}

Request read_request_file(const JsonFile& file, const std::string& ruleset_path) {
  if (!ruleset_path.empty()) {
    const RulesetChoice rules{.compiled = read_ruleset_file(JsonFile::ruleset(ruleset_path))};
    return file.read([&](const Input& input) { return read_request(input, rules); }).value();
  }
  const RulesetFinder none_stored = [](const Input& reference) {
    reference.fail("only the service knows rulesets by name; give this one's file with --ruleset FILE");
    return RulesetChoice{};
  };
  return file.read([&](const Input& input) { return read_request(input, none_stored); }).value();
}

}  // namespace riposte
