# Settings for this project's own programs. None of them reaches a consumer.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20 CACHE STRING "The C++ standard of the programs")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

function(tracefold_add_warnings target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  endif()
endfunction()

function(tracefold_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE tracefold::tracefold ${arg_LIBRARIES})
  tracefold_add_warnings(${name})
endfunction()

# Sets `out` to the targets of all extras, for the programs that need them all.
function(tracefold_all_extras out)
  tracefold_find_extras(${TRACEFOLD_EXTRAS})
  list(TRANSFORM TRACEFOLD_EXTRAS PREPEND tracefold:: OUTPUT_VARIABLE targets)
  set(${out} ${targets} PARENT_SCOPE)
endfunction()
