# Only clang can link it, but every build describes it, for clang-tidy.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(riposte_fuzz EXCLUDE_FROM_ALL ${sources} ../support/files.cpp)
compile_by_folder(riposte_fuzz)
set_source_files_properties(../support/files.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS RIPOSTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(riposte_fuzz PRIVATE ${RIPOSTE_WARNINGS})
target_link_options(riposte_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(riposte_fuzz PRIVATE riposte_service PkgConfig::libpq)

if(NOT RIPOSTE_FUZZ)
  return()
endif()

# These objects also serve other tests, so they count edges and leave out libFuzzer's costly tracing of comparisons.
foreach(library riposte_resolver riposte_service)
  target_compile_options(${library} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

# A fixed seed and a number of runs, so that a slow machine does as much as a fast one.
function(add_fuzz_test name runs)
  add_test(NAME fuzz/${name} COMMAND riposte_fuzz --fuzzer=${name} --seeds=corpus/${name} corpus/${name}
           -seed=1 -runs=${runs} -reload=0 -verbosity=0 -print_funcs=0
           -artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/${name}-)
endfunction()

add_fuzz_test(formula 200)
add_fuzz_test(ruleset 80)
add_fuzz_test(request 40)
add_fuzz_test(blob 500)
add_fuzz_test(http 2000)
add_fuzz_test(cursor 2000)
add_fuzz_test(table 300)
add_fuzz_test(workbook 500)
add_fuzz_test(map 300)
add_fuzz_test(routes 200)
