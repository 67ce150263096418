cmake_minimum_required(VERSION 3.22)
project(riposte VERSION 0.2.0 DESCRIPTION "A turn-based battle resolver" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(RIPOSTE_SERVICE "Build the riposte binary" ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_TESTS "Build the tests and benchmarks" OFF)
option(RIPOSTE_FUZZ "With the tests, build the fuzzers (clang)" OFF)
option(RIPOSTE_WERROR "Treat compiler warnings in the source as errors" OFF)
option(RIPOSTE_UNITY "Compile each folder as one file" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# From Debian 12's. service/CMakeLists.txt has the range for cpp-httplib.
set(RIPOSTE_FMT_VERSIONS 9.1...<13)

# Designated initialisers leave members at their defaults on purpose, and g++ 12 warns falsely of `"a" + string`.
set(RIPOSTE_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${RIPOSTE_WERROR}>:-Werror>)
if(MSVC)
  # C5030 is for each `gnu::` attribute that it ignores.
  set(RIPOSTE_WARNINGS /wd5030)
  add_compile_options(/utf-8 /bigobj /Zc:preprocessor)
elseif(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
endif()

# A folder's files share their headers, so together they compile and lint several times faster, and inline across files.
# The price is that their file-local names must differ.
function(compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    # The scheduler calls the mechanics at every step of a battle.
    if(target STREQUAL riposte_resolver AND group MATCHES "^(state|mechanics|scheduler)$")
      set(group battle)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RIPOSTE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

add_subdirectory(resolver)

if(RIPOSTE_SERVICE)
  add_subdirectory(service)
endif()

if(RIPOSTE_SERVICE AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(RIPOSTE_TESTS)
  enable_testing()
  if(CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/clients)
  else()
    add_subdirectory(tests)
    add_subdirectory(tools/generate)
  endif()
endif()
