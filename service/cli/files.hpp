#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "resolver/read/request_reader.hpp"

namespace riposte {

/// The user's input is wrong. The message is whole lines, printed as they are.
class BadInput : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// A file's bytes; `-` is standard input. Throws BadInput.
std::string read_file(const std::string& path);

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);

/// A user's JSON file, with any that it includes, which can tell where in them a fault lies.
class JsonFile {
 public:
  /// These throw BadInput. The last two merge in what the ruleset includes.
  explicit JsonFile(const std::string& path) : json_(parse(path)) {}
  static JsonFile ruleset(const std::string& path) { return {path, ""}; }
  static JsonFile request(const std::string& path) { return {path, "/ruleset"}; }

  const std::string& name() const { return sources_.front().name; }
  const Json& json() const { return json_; }

  /// `FILE:LINE:COLUMN`.
  std::string place_of(std::string_view pointer) const { return place_at(json_.offset_of(pointer)); }
  /// A line for each, in the order of the files: `FILE:LINE:COLUMN: SEVERITY: POINTER: DETAIL`.
  std::string describe(std::vector<Fault> faults, std::string_view severity) const;

  /// Gives `reader(input)`, or throws BadInput with the faults that it reported.
  auto read(const auto& reader) const {
    Faults faults;
    auto result = reader(Input{json_, faults});
    if (faults.count() > 0) throw BadInput(describe(faults.list(), "error"));
    return result;
  }

 private:
  friend class Bundler;

  struct Source {
    std::string name;
    std::string text;
    /// The offsets of its values start here.
    std::size_t first_offset = 0;
  };

  /// includes.cpp
  JsonFile(const std::string& path, std::string_view ruleset_pointer);

  Json parse(const std::string& path);
  std::size_t next_offset() const;
  std::string place_at(std::size_t offset) const;
  std::string line_for(std::size_t offset, std::string_view severity, const Fault& fault) const;

  std::vector<Source> sources_;
  Json json_;
};

/// Throws BadInput.
std::shared_ptr<const CompiledRuleset> read_ruleset_file(const JsonFile& file);

/// Prints a ruleset's warnings on standard error, and gives their number.
std::size_t report_warnings(const JsonFile& file, const CompiledRuleset& ruleset);

/// Reads a battle request under the rules at `ruleset_path` or, when that is empty, its own inline ones.
Request read_request_file(const std::string& path, const std::string& ruleset_path);
Request read_request_file(const JsonFile& file, const std::string& ruleset_path);

}  // namespace riposte
