find_package(benchmark CONFIG REQUIRED)

tracefold_add_program(generate SOURCES generate.cpp)
tracefold_add_program(t_test SOURCES t_test.cpp)
tracefold_add_program(library_benchmarks SOURCES tails.cpp reduce.cpp LIBRARIES benchmark::benchmark_main)

find_library(TRACEFOLD_OPENFST fst)
if(TRACEFOLD_OPENFST)
  # OpenFst 1.7's headers do not compile as C++20.
  add_library(openfst_peer STATIC EXCLUDE_FROM_ALL openfst.cpp)
  set_target_properties(openfst_peer PROPERTIES CXX_STANDARD 17)
  target_compile_definitions(openfst_peer INTERFACE TRACEFOLD_HAS_OPENFST)
  target_link_libraries(openfst_peer PRIVATE benchmark::benchmark ${TRACEFOLD_OPENFST} ${CMAKE_DL_LIBS})
  target_link_libraries(library_benchmarks PRIVATE openfst_peer)
endif()

set_target_properties(generate t_test library_benchmarks PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD ON)
add_custom_target(benchmarks DEPENDS generate t_test library_benchmarks)
