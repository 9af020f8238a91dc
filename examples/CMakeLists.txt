function(add_example name)
  tracefold_add_program(${name} SOURCES ${name}.cpp LIBRARIES ${ARGN})
  # They run for microseconds, so optimising them would only cost time.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  set_property(GLOBAL APPEND PROPERTY tracefold_examples ${name})
endfunction()

foreach(example IN ITEMS quickstart infer_and_reduce learn_from_labels live_sessions pipelines own_events own_graph
                         own_evidence own_policies three_families requests_and_flaky_labels rank_and_compare)
  add_example(${example})
endforeach()

# One program learns a checker during the build, and a second one includes it.
tracefold_add_program(learn_rules SOURCES runtime_checker/learn.cpp)
target_compile_options(learn_rules PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
add_custom_command(OUTPUT connection_rules.hpp COMMAND learn_rules connection_rules.hpp DEPENDS learn_rules)
add_executable(catch_misuse runtime_checker/catch_misuse.cpp connection_rules.hpp)
target_include_directories(catch_misuse PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(GLOBAL APPEND PROPERTY tracefold_examples catch_misuse)

# These two need libraries beyond the core's, and are left out where those are missing.
tracefold_all_extras(extras)
if(TARGET tracefold::json)
  add_example(save_and_load tracefold::json)
endif()
foreach(extra IN LISTS extras)
  if(NOT TARGET ${extra})
    return()
  endif()
endforeach()
add_example(read_a_log ${extras})
