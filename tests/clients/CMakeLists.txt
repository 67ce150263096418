# The tests of a cross build. CTest runs them through the toolchain's emulator.
add_executable(riposte_digests ../archive/digests.cpp)
add_executable(riposte_checksum ../reference/checksum.cpp)
foreach(program IN ITEMS riposte_digests riposte_checksum)
  target_link_libraries(${program} PRIVATE riposte::resolver)
  if(EMSCRIPTEN)
    target_link_options(${program} PRIVATE -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
    # Node would take a .js file in this tree for an ES module.
    set_target_properties(${program} PROPERTIES SUFFIX .cjs)
  endif()
endforeach()
if(EMSCRIPTEN)
  # This leaves out Binaryen's slow pass. The npm package has been through it, and its own test checks the digests again.
  target_link_options(riposte_digests PRIVATE -O1)
endif()

add_test(NAME archive/digests COMMAND riposte_digests ${PROJECT_SOURCE_DIR}/tests/archive)
add_test(NAME reference/checksum COMMAND riposte_checksum ${PROJECT_SOURCE_DIR}/tests/bench/reference-match.json 3000)
set_tests_properties(reference/checksum PROPERTIES PASS_REGULAR_EXPRESSION "^3423206139\r?\n")
