# libriposte, shared and static, and what `cmake --install --component library` installs.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

foreach(kind IN ITEMS shared static)
  string(TOUPPER ${kind} type)
  add_library(riposte_${kind} ${type} $<TARGET_OBJECTS:riposte_resolver> $<TARGET_OBJECTS:riposte_sha256>)
  add_library(riposte::${kind} ALIAS riposte_${kind})
  set_target_properties(riposte_${kind} PROPERTIES
    OUTPUT_NAME riposte EXPORT_NAME ${kind} LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(riposte_${kind} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_custom_target(library DEPENDS riposte_shared riposte_static)

# Hidden visibility alone would still export the standard library's templates.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(riposte_shared PRIVATE $<$<PLATFORM_ID:Linux,Android,FreeBSD>:LINKER:--version-script=${exports}>)
set_target_properties(riposte_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})

# A C program that links the static library needs the C++ runtime too.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
target_link_libraries(riposte_static PRIVATE ${runtime})
list(TRANSFORM runtime PREPEND -l)
list(JOIN runtime " " runtime_flags)

# Paths in riposte.pc are relative to it, so that the prefix can be chosen at install time, or moved.
file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(riposte.pc.in riposte.pc @ONLY)
write_basic_package_version_file(riposte-config-version.cmake COMPATIBILITY SameMinorVersion)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/riposte)
foreach(kind IN ITEMS shared static)
  install(TARGETS riposte_${kind} EXPORT riposte-${kind} COMPONENT library)
  install(EXPORT riposte-${kind} NAMESPACE riposte:: DESTINATION ${package} COMPONENT library)
endforeach()
install(FILES riposte.h TYPE INCLUDE COMPONENT library)
install(FILES riposte-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/riposte-config-version.cmake
        DESTINATION ${package} COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/riposte.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
