foreach(example IN ITEMS quickstart own_graph)
  tracefold_add_program(${example} SOURCES ${example}.cpp)
  set_property(GLOBAL APPEND PROPERTY tracefold_examples ${example})
endforeach()
