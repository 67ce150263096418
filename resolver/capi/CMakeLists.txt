# libriposte, shared and static, and what `cmake --install --component library` installs.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(kinds shared static)
if(EMSCRIPTEN)
  set(kinds static)
endif()
add_custom_target(library)

foreach(kind IN LISTS kinds)
  string(TOUPPER ${kind} type)
  add_library(riposte_${kind} ${type} $<TARGET_OBJECTS:riposte_resolver> $<TARGET_OBJECTS:riposte_sha256>)
  add_library(riposte::${kind} ALIAS riposte_${kind})
  set_target_properties(riposte_${kind} PROPERTIES
    OUTPUT_NAME riposte EXPORT_NAME ${kind} LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(riposte_${kind} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  add_dependencies(library riposte_${kind})
endforeach()

file(STRINGS riposte.h functions REGEX "^RIPOSTE_API ")
list(JOIN functions "\n" functions)
string(REGEX MATCHALL "riposte_[a-z_]+\\(" functions "${functions}")
list(TRANSFORM functions REPLACE "\\(" "")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS riposte.h)

if(EMSCRIPTEN)
  # A module with no JavaScript of Emscripten's, for clients/js. The stack is as large as a thread's on Windows.
  add_executable(riposte_wasm $<TARGET_OBJECTS:riposte_resolver> $<TARGET_OBJECTS:riposte_sha256>)
  set_target_properties(riposte_wasm PROPERTIES
    OUTPUT_NAME riposte SUFFIX .wasm LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  list(JOIN functions ",_" exports)
  target_link_options(riposte_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports}
                      -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
elseif(WIN32)
  # A list of exports in place of `dllexport`, so that the same objects make the static library.
  list(JOIN functions "\n  " exports)
  file(CONFIGURE OUTPUT riposte.def CONTENT "LIBRARY riposte.dll\nEXPORTS\n  ${exports}\n")
  target_sources(riposte_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/riposte.def)
  set_target_properties(riposte_shared PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # MSVC would give it the name of the DLL's import library.
  set_target_properties(riposte_static PROPERTIES OUTPUT_NAME riposte_static)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/riposte.def TYPE LIB COMPONENT library)
else()
  # Hidden visibility alone would still export the standard library's templates.
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(riposte_shared PRIVATE $<$<PLATFORM_ID:Linux,Android,FreeBSD>:LINKER:--version-script=${exports}>)
  set_target_properties(riposte_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
endif()

# A C program that links the static library needs the C++ runtime too.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
target_link_libraries(riposte_static PRIVATE ${runtime})
list(TRANSFORM runtime PREPEND -l)
list(JOIN runtime " " runtime_flags)

# Paths in riposte.pc are relative to it, so that the prefix can be chosen at install time, or moved.
file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(riposte.pc.in riposte.pc @ONLY)
write_basic_package_version_file(riposte-config-version.cmake COMPATIBILITY SameMajorVersion)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/riposte)
foreach(kind IN LISTS kinds)
  install(TARGETS riposte_${kind} EXPORT riposte-${kind} COMPONENT library)
  install(EXPORT riposte-${kind} NAMESPACE riposte:: DESTINATION ${package} COMPONENT library)
endforeach()
install(FILES riposte.h TYPE INCLUDE COMPONENT library)
install(FILES NOTICES.txt TYPE DOC COMPONENT library)
install(FILES riposte-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/riposte-config-version.cmake
        DESTINATION ${package} COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/riposte.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
