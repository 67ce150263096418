#pragma once

#include <span>
#include <string_view>

namespace riposte {

/// A file of the repository that is built into the binary. service/CMakeLists.txt chooses them.
struct EmbeddedFile {
  /// From the repository's root, such as `schema/battle.schema.json`.
  std::string_view path;
  std::string_view content;

  /// With its last slash.
  std::string_view folder() const { return path.substr(0, path.rfind('/') + 1); }
  std::string_view name() const { return path.substr(folder().size()); }
};

/// In order of path.
std::span<const EmbeddedFile> embedded_files();

}  // namespace riposte
