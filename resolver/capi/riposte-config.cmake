# find_package(riposte) gives riposte::shared, except under Emscripten.
# With `COMPONENTS static` it also gives riposte::static.
include(${CMAKE_CURRENT_LIST_DIR}/riposte-shared.cmake OPTIONAL)

foreach(riposte_component IN LISTS riposte_FIND_COMPONENTS)
  if(riposte_component STREQUAL "static")
    include(${CMAKE_CURRENT_LIST_DIR}/riposte-static.cmake)
  elseif(NOT riposte_component STREQUAL "shared")
    set(riposte_FOUND FALSE)
    set(riposte_NOT_FOUND_MESSAGE "unknown component '${riposte_component}'; there are 'shared' and 'static'")
  endif()
endforeach()
