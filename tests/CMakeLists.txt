# Files are found by name, so a new test or benchmark needs no line here. CTest names a test FOLDER/FILE.
find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

# Tests spend their time in the library, and optimising Catch2's macros triples the time to compile them.
add_library(riposte_test_settings INTERFACE)
target_compile_options(riposte_test_settings INTERFACE -O0)
target_link_libraries(riposte_test_settings INTERFACE riposte::resolver Catch2::Catch2 fmt::fmt)

# Catch2's header is compiled once, for every test program.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(riposte_test_pch OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(riposte_test_pch PRIVATE riposte_test_settings)
if(Catch2_VERSION VERSION_LESS 3)
  target_precompile_headers(riposte_test_pch PRIVATE <catch2/catch.hpp>)
else()
  target_precompile_headers(riposte_test_pch PRIVATE <catch2/catch_all.hpp>)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # clang's precompiled header holds absolute paths, so one cached by another checkout would not load.
  set_target_properties(riposte_test_pch PROPERTIES CXX_COMPILER_LAUNCHER "")
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(riposte_test_support STATIC ${support_sources})
compile_by_folder(riposte_test_support)
target_link_libraries(riposte_test_support PUBLIC riposte_test_settings)
# Only one file knows the checkout's path, so ccache can share the others between checkouts.
set_property(SOURCE support/files.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE support/files.cpp PROPERTY COMPILE_DEFINITIONS RIPOSTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Runs a test again, as postgres/NAME, on the server that the fixture starts. Further arguments are its command.
set(postgres_file ${CMAKE_CURRENT_BINARY_DIR}/postgres-server)
function(add_postgres_test name)
  add_test(NAME postgres/${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(postgres/${name} PROPERTIES FIXTURES_REQUIRED postgres
                       ENVIRONMENT "RIPOSTE_BIN=$<TARGET_FILE:riposte>;RIPOSTE_TEST_POSTGRES=${postgres_file}")
endfunction()

# One program, FOLDER_tests, from the folder's sources; each file of test cases is one CTest test.
# Further arguments are libraries to link.
function(add_catch_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  compile_by_folder(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE riposte_test_support Catch2::Catch2WithMain ${ARGN})
  target_precompile_headers(${folder}_tests REUSE_FROM riposte_test_pch)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} cases REGEX "TEST_CASE" LIMIT_COUNT 1)
    if(cases)
      cmake_path(GET source STEM stem)
      string(REGEX REPLACE "_test$" "" name ${stem})
      add_test(NAME ${folder}/${name} COMMAND ${folder}_tests --filenames-as-tags "[#${stem}]")
      set_tests_properties(${folder}/${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
      file(STRINGS ${source} stores REGEX "ScratchDatabase" LIMIT_COUNT 1)
      file(STRINGS ${source} exempt REGEX "^// SQLite only" LIMIT_COUNT 1)
      if(stores AND NOT exempt)
        add_postgres_test(${folder}/${name} ${folder}_tests --filenames-as-tags "[#${stem}]~[sqlite]")
      endif()
    endif()
  endforeach()
endfunction()

add_catch_folder(unit)
add_catch_folder(rules)
find_package(Threads REQUIRED)
add_catch_folder(playing Threads::Threads)

# It needs only the library, so that checking another compiler is cheap.
add_executable(riposte_digests archive/digests.cpp)
target_link_libraries(riposte_digests PRIVATE riposte::resolver)
add_test(NAME archive/digests COMMAND riposte_digests ${CMAKE_CURRENT_SOURCE_DIR}/archive)

add_executable(riposte_logs archive/logs.cpp)
target_link_libraries(riposte_logs PRIVATE riposte::resolver fmt::fmt)
add_test(NAME archive/logs COMMAND riposte_logs ${CMAKE_CURRENT_SOURCE_DIR}/archive)

# For the compiler's warnings and clang-tidy. tests/embedding builds it as users do, against an installed copy.
add_library(riposte_c_example OBJECT ${PROJECT_SOURCE_DIR}/examples/embedding/play.c)
target_compile_options(riposte_c_example PRIVATE -std=c99 -Wpedantic -Wall -Wextra $<$<BOOL:${RIPOSTE_WERROR}>:-Werror>)
target_link_libraries(riposte_c_example PRIVATE riposte::shared)

if(TARGET riposte_service)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)
  add_catch_folder(store riposte_service PkgConfig::libpq)

  add_subdirectory(fuzz)

  add_executable(riposte_checksum reference/checksum.cpp)
  target_link_libraries(riposte_checksum PRIVATE riposte::resolver)

  add_library(stalled_dns MODULE service/support/stalled_dns.cpp)
  target_link_libraries(stalled_dns PRIVATE ${CMAKE_DL_LIBS})

  find_program(NODE node REQUIRED)
  file(GLOB_RECURSE node_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.mjs)
  # These start a service, but test nothing that depends on its database.
  set(storeless "^service/(alerts|connections|deploy|dungeon|nginx|openapi|origins|simulations|slow_clients|warnings)$")
  foreach(file IN LISTS node_tests)
    string(REPLACE ".test.mjs" "" name ${file})
    add_test(NAME ${name} COMMAND ${NODE} --test tests/${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT RIPOSTE_BIN=$<TARGET_FILE:riposte>)
    file(STRINGS ${file} serves REGEX "start(Service|[A-Za-z]*Arena|WithHistory)" LIMIT_COUNT 1)
    file(STRINGS ${file} exempt REGEX "^// SQLite only" LIMIT_COUNT 1)
    if(name MATCHES "^service/" AND NOT name MATCHES "${storeless}" AND serves AND NOT exempt)
      add_postgres_test(${name} ${NODE} --test tests/${file})
    endif()
  endforeach()
  foreach(step start stop)
    add_test(NAME postgres/${step}
             COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/service/support/shared_postgres.mjs ${step} ${postgres_file})
  endforeach()
  set_tests_properties(postgres/start PROPERTIES FIXTURES_SETUP postgres)
  set_tests_properties(postgres/stop PROPERTIES FIXTURES_CLEANUP postgres)

  find_package(benchmark REQUIRED)
  add_executable(seed_battles bench/seed_battles.cpp)
  target_link_libraries(seed_battles PRIVATE riposte_service fmt::fmt)
  add_executable(workload bench/workload.cpp)
  target_link_libraries(workload PRIVATE riposte::resolver fmt::fmt)
  # The yardsticks.
  add_executable(handcoded bench/handcoded.cpp)
  target_compile_options(handcoded PRIVATE -O2)
  add_executable(fixed_server bench/fixed_server.cpp)
  target_link_libraries(fixed_server PRIVATE riposte_httplib Threads::Threads)
  add_executable(embedded bench/embedded.cpp)
  target_link_libraries(embedded PRIVATE riposte::shared)
  add_custom_target(benchmarks DEPENDS seed_battles workload handcoded fixed_server embedded)
  file(GLOB benchmark_sources CONFIGURE_DEPENDS bench/*.bench.cpp)
  foreach(source IN LISTS benchmark_sources)
    cmake_path(GET source STEM name)
    add_executable(bench_${name} ${source} support/files.cpp support/heavy_requests.cpp)
    target_link_libraries(bench_${name} PRIVATE riposte::resolver benchmark::benchmark_main)
    add_dependencies(benchmarks bench_${name})
  endforeach()
endif()
