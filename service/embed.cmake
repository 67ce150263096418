# Writes OUTPUT, a source file that holds each of FILES under its path from ROOT, and each of VENDORED in console/vendor/.
set(entries "")
foreach(file IN LISTS FILES VENDORED)
  file(RELATIVE_PATH path ${ROOT} ${file})
  list(FIND VENDORED ${file} vendored_at)
  if(vendored_at GREATER -1)
    cmake_path(GET file FILENAME name)
    set(path console/vendor/${name})
  endif()
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${path}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"service/base/embedded.hpp\"

std::span<const riposte::EmbeddedFile> riposte::embedded_files() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
