find_package(doctest 2.4 CONFIG REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
tracefold_all_extras(extras)

# Checks are the point here, and full optimisation would triple the time to compile them.
add_compile_options($<$<CONFIG:Release>:-O1>)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)
target_include_directories(test_main PUBLIC .)

# Each program compiles the tests of some folders as one unit.
function(add_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM arg_FOLDERS APPEND /*_test.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  tracefold_add_program(${name} SOURCES ${sources} LIBRARIES test_main ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_unit_tests(automata_tests FOLDERS core automata reduce tails analysis)
add_unit_tests(learning_tests FOLDERS merge ensemble stats)
add_unit_tests(io_tests FOLDERS io LIBRARIES ${extras})


get_property(examples GLOBAL PROPERTY tracefold_examples)
foreach(example IN LISTS examples)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS */test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  cmake_path(GET script PARENT_PATH folder)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${name} WORKING_DIRECTORY ${folder})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TRACEFOLD=$<TARGET_FILE:tracefold_cli>)
endforeach()

# A test that hangs must fail.
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 900)

# Boost.Container calls polymorphic_allocator::destroy, which libstdc++ 12 marks as deprecated.
target_compile_options(automata_tests PRIVATE -Wno-deprecated-declarations)
set_tests_properties(test_guest test_limits test_misuse test_package test_registries PROPERTIES LABELS uninstrumented)
