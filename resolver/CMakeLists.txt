find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt ${RIPOSTE_FMT_VERSIONS} REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_resolver STATIC ${sources})
compile_by_folder(riposte_resolver)
# g++ runs out of its budget for inlining in the engine's one large file, which CMake makes under this name.
# It would also merge the evaluator's jumps again.
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/riposte_resolver.dir/Unity/unity_battle_cxx.cxx
  PROPERTY COMPILE_OPTIONS "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O2;-fno-crossjumping;-fno-tree-tail-merge\
;--param=inline-unit-growth=300;--param=max-inline-insns-auto=120;--param=max-inline-insns-single=300\
;--param=large-function-growth=400;--param=large-stack-frame-growth=4000;--param=max-goto-duplication-insns=20>")
add_library(riposte::resolver ALIAS riposte_resolver)
target_include_directories(riposte_resolver PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(riposte_resolver PUBLIC cxx_std_20)
target_compile_options(riposte_resolver PRIVATE ${RIPOSTE_WARNINGS})
target_link_libraries(riposte_resolver PRIVATE nlohmann_json::nlohmann_json fmt::fmt OpenSSL::Crypto)
# libriposte is made of these same objects.
set_target_properties(riposte_resolver PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(capi)
