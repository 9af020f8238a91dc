find_package(benchmark CONFIG REQUIRED)

tracefold_add_program(generate SOURCES generate.cpp)
tracefold_add_program(t_test SOURCES t_test.cpp)
tracefold_all_extras(extras)
tracefold_add_program(bare_parse SOURCES bare_parse.cpp LIBRARIES ${extras})
tracefold_add_program(containers SOURCES containers.cpp LIBRARIES tracefold::csv)
tracefold_add_program(paper_times SOURCES paper_times.cpp LIBRARIES tracefold::json)
tracefold_add_program(algorithms SOURCES algorithms.cpp LIBRARIES benchmark::benchmark)
tracefold_add_program(library_benchmarks SOURCES tails.cpp reduce.cpp LIBRARIES benchmark::benchmark_main)

find_library(TRACEFOLD_OPENFST fst)
# OpenFst 1.7's headers compile neither as C++20 nor with Clang 19.
if(TRACEFOLD_OPENFST AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_library(openfst_peer STATIC EXCLUDE_FROM_ALL openfst.cpp)
  set_target_properties(openfst_peer PROPERTIES CXX_STANDARD 17)
  target_compile_definitions(openfst_peer INTERFACE TRACEFOLD_HAS_OPENFST)
  target_link_libraries(openfst_peer PRIVATE benchmark::benchmark ${TRACEFOLD_OPENFST} ${CMAKE_DL_LIBS})
  target_link_libraries(library_benchmarks PRIVATE openfst_peer)
endif()

set(programs generate t_test bare_parse containers paper_times algorithms library_benchmarks)
set_target_properties(${programs} PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD ON)
add_custom_target(benchmarks DEPENDS ${programs})
