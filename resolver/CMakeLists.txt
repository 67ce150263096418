find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_resolver STATIC ${sources})
compile_by_folder(riposte_resolver)
add_library(riposte::resolver ALIAS riposte_resolver)
target_include_directories(riposte_resolver PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(riposte_resolver PUBLIC cxx_std_20)
target_compile_options(riposte_resolver PRIVATE ${RIPOSTE_WARNINGS})
target_link_libraries(riposte_resolver PRIVATE nlohmann_json::nlohmann_json fmt::fmt OpenSSL::Crypto)
# libriposte is made of these same objects.
set_target_properties(riposte_resolver PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(capi)
