foreach(example IN ITEMS quickstart own_events own_graph three_families own_evidence)
  tracefold_add_program(${example} SOURCES ${example}.cpp)
  # They run for microseconds, so optimising them would only cost time.
  target_compile_options(${example} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  set_property(GLOBAL APPEND PROPERTY tracefold_examples ${example})
endforeach()
