#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "resolver/core/text.hpp"
#include "service/cli/files.hpp"

namespace riposte {

/// Merges a ruleset with the files that it includes. A key may be given only once, so their order never matters.
class Bundler {
 public:
  explicit Bundler(JsonFile& file) : file_(file) {}

  void bundle(Json& ruleset, const std::string& path, std::string_view pointer) {
    pointer_ = pointer;
    std::error_code no_file;
    gather(ruleset, path, std::filesystem::canonical(path, no_file));
    std::vector<Json> members;
    members.reserve(members_.size());
    for (auto& [key, versions] : members_) members.push_back(merged(std::move(versions)));
    if (!errors_.empty()) throw BadInput(errors_);
    ruleset.set_members(std::move(members));
  }

 private:
  using Path = std::filesystem::path;

  static constexpr std::size_t kMostFiles = 10'000;
  static constexpr std::size_t kMostLevels = 32;
  static constexpr std::size_t kMostMebibytes = 256;
  static constexpr std::size_t kMostErrors = 100;
  /// In an included file, these speak of that file.
  static constexpr auto kOwnKeys = std::to_array<std::string_view>({"$schema", "name", "description", "tags", "meta"});

  void gather(Json& part, const Path& path, const Path& identity) {
    open_.emplace_back(identity, path);
    Json includes;
    for (Json& member : part.take_children()) {
      if (member.key() == "include") {
        includes = std::move(member);
      } else if (open_.size() == 1 || (!member.is_null() && std::ranges::count(kOwnKeys, member.key()) == 0)) {
        members_[member.key()].push_back(std::move(member));
      }
    }
    if (!includes.is_array() && !includes.is_null())
      fail(includes, "/include", R"(must be a list of files, such as ["skills.json"])");
    for (std::size_t i = 0; includes.is_array() && i < includes.children().size(); ++i) {
      if (const std::string why = include(includes.children()[i], path.parent_path()); !why.empty())
        fail(includes.children()[i], fmt::format("/include/{}", i), why);
    }
    open_.pop_back();
  }

  /// Gives the reason if it can't.
  std::string include(const Json& name, const Path& folder) {
    if (!name.is_string() || name.text().find('\0') != std::string::npos) return "must be a file's path in quotes";
    // Rules that were written on Windows must load everywhere.
    std::string relative = name.text();
    std::ranges::replace(relative, '\\', '/');
    // `-` alone would be standard input.
    const Path path = (folder.empty() && relative == "-" ? "." : folder) / relative;
    std::error_code error;
    const Path identity = canonical(path, error);
    if (error) return fmt::format("cannot read {}: {}", quote(path.string()), error.message());
    if (const std::string ring = ring_to(identity); !ring.empty()) return "files include each other in a ring: " + ring;
    if (!seen_.insert(identity).second) return "";
    if (!is_regular_file(identity)) return quote(path.string()) + " is not a file";
    if (seen_.size() > kMostFiles) return fmt::format("too many: the limit is {} included files", kMostFiles);
    if (open_.size() > kMostLevels) return fmt::format("nested too deep: the limit is {} levels of files", kMostLevels);
    if (file_.next_offset() + file_size(identity) > kMostMebibytes << 20U)
      return fmt::format("too large: the limit is {} MiB in all files", kMostMebibytes);
    Json part = file_.parse(path);
    if (!part.is_object()) return quote(path.string()) + R"( must hold an object, such as {"skills": {...}})";
    gather(part, path, identity);
    return "";
  }

  std::string ring_to(const Path& identity) const {
    const auto first = std::ranges::find(open_, identity, &std::pair<Path, Path>::first);
    std::string ring;
    for (auto step = first; step != open_.end(); ++step) ring += quote(step->second.string()) + " -> ";
    return ring.empty() ? ring : ring + quote(first->second.string());
  }

  /// What several files say under one key: the entries of a section, or the same `format`.
  Json merged(std::vector<Json> versions) {
    if (versions.size() > 1) std::erase_if(versions, [](const Json& version) { return version.is_null(); });
    Json& whole = versions.front();
    if (versions.size() == 1) return std::move(whole);
    const std::string pointer = pointer_to("", whole.key());
    std::map<std::string, Json> entries;
    for (Json& version : versions) {
      if (!version.is_object() || !whole.is_object()) {
        if (version.dump() != whole.dump()) fail_twice(version, whole, pointer);
        continue;
      }
      for (Json& entry : version.take_children()) {
        if (entry.is_null()) continue;
        const std::string key = entry.key();
        if (const auto first = entries.find(key); first != entries.end()) {
          fail_twice(entry, first->second, pointer_to(pointer, key));
        } else {
          entries.emplace(key, std::move(entry));
        }
      }
    }
    std::vector<Json> members;
    members.reserve(entries.size());
    for (auto& [key, entry] : entries) members.push_back(std::move(entry));
    if (whole.is_object()) whole.set_members(std::move(members));
    return std::move(whole);
  }

  void fail_twice(const Json& again, const Json& first, const std::string& pointer) {
    fail(again, pointer, fmt::format("{} is given at {} too", quote(again.key()), file_.place_at(first.offset_of(""))));
  }

  void fail(const Json& where, const std::string& pointer, const std::string& detail) {
    errors_ +=
        (errors_.empty() ? "" : "\n") + file_.line_for(where.offset_of(""), "error", {pointer_ + pointer, detail});
    if (++error_count_ == kMostErrors) throw BadInput(errors_);
  }

  JsonFile& file_;
  std::string pointer_;
  /// The files that are being included, outermost first: which each really is, and how it was named.
  std::vector<std::pair<Path, Path>> open_;
  std::set<Path> seen_;
  std::map<std::string, std::vector<Json>> members_;
  std::string errors_;
  std::size_t error_count_ = 0;
};

JsonFile::JsonFile(const std::string& path, std::string_view ruleset_pointer) : JsonFile(path) {
  Json* ruleset = json_.find_pointer(ruleset_pointer);
  if (ruleset != nullptr && ruleset->find("include") != nullptr) Bundler{*this}.bundle(*ruleset, path, ruleset_pointer);
}

}  // namespace riposte
