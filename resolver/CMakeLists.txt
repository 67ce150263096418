# Only the headers of fmt and nlohmann/json are used, so the library links nothing.
add_library(riposte_headers INTERFACE)
if(CMAKE_CROSSCOMPILING)
  # The build machine's copies serve any target, once they are apart from its C library's headers.
  foreach(header IN ITEMS fmt/format.h nlohmann/json.hpp)
    cmake_path(GET header PARENT_PATH name)
    string(TOUPPER RIPOSTE_${name}_INCLUDE_DIR folder)
    find_path(${folder} ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
              NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(COPY ${${folder}}/${name} DESTINATION include)
  endforeach()
  target_include_directories(riposte_headers SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_compile_definitions(riposte_headers INTERFACE FMT_HEADER_ONLY=1 FMT_USE_LOCALE=0)
else()
  find_package(nlohmann_json 3.11 REQUIRED)
  find_package(fmt ${RIPOSTE_FMT_VERSIONS} REQUIRED)
  target_link_libraries(riposte_headers INTERFACE nlohmann_json::nlohmann_json fmt::fmt-header-only)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/sha256[a-z_]*\\.cpp$")
add_library(riposte_resolver STATIC ${sources})
compile_by_folder(riposte_resolver)
# g++ runs out of its budget for inlining in the engine's one large file, which CMake makes under this name.
# It would also merge the evaluator's jumps again.
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/riposte_resolver.dir/Unity/unity_battle_cxx.cxx
  PROPERTY COMPILE_OPTIONS "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O2;-fno-tree-vectorize;-fno-crossjumping;-fno-tree-tail-merge\
;-falign-functions=64\
;--param=inline-unit-growth=300;--param=max-inline-insns-auto=120;--param=max-inline-insns-single=300\
;--param=large-function-growth=400;--param=large-stack-frame-growth=4000;--param=max-goto-duplication-insns=20>")
if(EMSCRIPTEN)
  # Every player downloads it, so only what runs at each step of a battle is optimised for speed.
  target_compile_options(riposte_resolver PRIVATE $<$<CONFIG:Release>:-Oz>)
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/riposte_resolver.dir/Unity/unity_battle_cxx.cxx
    PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
  # The actions are compiled with the reader, and the digest with the log.
  foreach(group IN ITEMS core log read)
    set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/riposte_resolver.dir/Unity/unity_${group}_cxx.cxx
      PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
  endforeach()
endif()
add_library(riposte::resolver ALIAS riposte_resolver)
target_link_libraries(riposte_resolver PRIVATE riposte_headers)
add_library(riposte_sha256 STATIC core/sha256.cpp)

# libriposte is made of the objects of these two.
foreach(part IN ITEMS riposte_resolver riposte_sha256)
  target_include_directories(${part} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(${part} PUBLIC cxx_std_20)
  target_compile_options(${part} PRIVATE ${RIPOSTE_WARNINGS})
  set_target_properties(${part} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(NOT EMSCRIPTEN)
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endforeach()

if(RIPOSTE_SERVICE)
  # The service has OpenSSL anyway, which hashes with the processor's own instructions.
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  add_library(riposte_sha256_openssl STATIC core/sha256_openssl.cpp)
  target_include_directories(riposte_sha256_openssl PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(riposte_sha256_openssl PRIVATE ${RIPOSTE_WARNINGS})
  target_link_libraries(riposte_sha256_openssl PRIVATE fmt::fmt OpenSSL::Crypto)
  target_link_libraries(riposte_resolver PRIVATE riposte_sha256_openssl)
else()
  target_link_libraries(riposte_resolver PRIVATE riposte_sha256)
endif()

add_subdirectory(capi)
