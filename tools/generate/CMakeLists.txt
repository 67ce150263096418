# Writes the schemas and the reference page from the resolver's own descriptions.
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(riposte_generate ${sources})
compile_by_folder(riposte_generate)
target_compile_options(riposte_generate PRIVATE -O0 ${RIPOSTE_WARNINGS})
target_link_libraries(riposte_generate PRIVATE riposte::resolver fmt::fmt)

add_custom_target(generate COMMAND riposte_generate write ${PROJECT_SOURCE_DIR})
add_test(NAME generated/up_to_date COMMAND riposte_generate check ${PROJECT_SOURCE_DIR})
