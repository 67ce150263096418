find_package(Threads REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(fmt ${RIPOSTE_FMT_VERSIONS} REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(CURL 7.87 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(CCTZ_LIBRARY cctz REQUIRED)

# Debian ships only cpp-httplib's pkg-config file, and conda-forge only its CMake package. Either brings the -D flags
# that change its structs' layouts.
find_package(httplib CONFIG QUIET)
add_library(riposte_httplib INTERFACE)
if(httplib_FOUND)
  target_link_libraries(riposte_httplib INTERFACE httplib::httplib)
else()
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(riposte_httplib INTERFACE PkgConfig::httplib)
endif()
set(httplib_range "Riposte supports cpp-httplib 0.11.4 to 0.53, and this is ${httplib_VERSION}")
if(httplib_VERSION VERSION_LESS 0.11.4 OR httplib_VERSION VERSION_GREATER_EQUAL 1)
  message(FATAL_ERROR ${httplib_range})
elseif(httplib_VERSION VERSION_GREATER_EQUAL 0.54)
  message(WARNING "${httplib_range}. Run the test service/connections before you rely on it.")
endif()
string(REGEX REPLACE "^0\\.([0-9]+).*" "\\1" httplib_minor ${httplib_VERSION})
target_compile_definitions(riposte_httplib INTERFACE RIPOSTE_HTTPLIB_MINOR=${httplib_minor})

# Files built into the binary. See base/embedded.hpp.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/console/*.css
     ${PROJECT_SOURCE_DIR}/console/*.html
     ${PROJECT_SOURCE_DIR}/console/*.js
     ${PROJECT_SOURCE_DIR}/console/*.svg
     ${PROJECT_SOURCE_DIR}/migrations/*.sql
     ${PROJECT_SOURCE_DIR}/schema/*.json)
foreach(game card-duel deckbuilder dungeon gacha party-rpg starter tactics)
  list(APPEND embedded ${PROJECT_SOURCE_DIR}/examples/${game}/battle.json ${PROJECT_SOURCE_DIR}/examples/${game}/rules.json)
endforeach()
find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED DOC "CodeMirror 5")
set(vendored lib/codemirror.js lib/codemirror.css mode/javascript/javascript.js)
list(TRANSFORM vendored PREPEND ${CODEMIRROR_DIR}/)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" "-DVENDORED=${vendored}"
          -DOUTPUT=embedded_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${embedded} ${vendored} embed.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/(main|core_heaps)\\.cpp$")
add_library(riposte_service STATIC ${sources})
compile_by_folder(riposte_service)
target_sources(riposte_service PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
# g++ takes a file-local type in a folder's one compiled file for one in a header.
target_compile_options(riposte_service PRIVATE ${RIPOSTE_WARNINGS} $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_compile_definitions(riposte_service PRIVATE RIPOSTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(riposte_service
  PUBLIC riposte_resolver Threads::Threads
  PRIVATE SQLiteCpp SQLite::SQLite3 fmt::fmt spdlog::spdlog OpenSSL::Crypto CURL::libcurl
          PkgConfig::libpq PkgConfig::zstd riposte_httplib PkgConfig::zip PkgConfig::pugixml ZLIB::ZLIB
          ${CSV_LIBRARY} ${CCTZ_LIBRARY})

# The sanitizers' builds need their own `new` and `delete`.
add_executable(riposte cli/main.cpp $<$<CONFIG:Release>:cli/core_heaps.cpp>)
target_compile_options(riposte PRIVATE ${RIPOSTE_WARNINGS})
target_link_libraries(riposte PRIVATE riposte_service CLI11::CLI11)
set_target_properties(riposte PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
