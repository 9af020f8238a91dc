cmake_minimum_required(VERSION 3.25)
project(
  tracefold
  VERSION 0.1.0
  DESCRIPTION "Infers finite-state models from traces"
  LANGUAGES CXX)

# Everything beyond the core headers is opt-in, so a consumer needs only the core's dependencies.
option(TRACEFOLD_BUILD_TOOL "Build the tracefold command" OFF)
option(TRACEFOLD_BUILD_EXAMPLES "Build the small example programs" OFF)
option(TRACEFOLD_BUILD_TESTS "Build the tests, with the tool and the examples" OFF)
option(TRACEFOLD_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TRACEFOLD_BUILD_CLANG "Build the analyzer, which needs Clang 19's libraries" OFF)
option(TRACEFOLD_BUILD_MPI "Build the cluster example, which needs MPI" OFF)
option(TRACEFOLD_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
tracefold_find_core(REQUIRED)

add_library(tracefold INTERFACE)
add_library(tracefold::tracefold ALIAS tracefold)
target_compile_features(tracefold INTERFACE cxx_std_20)
target_include_directories(tracefold INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tracefold INTERFACE Boost::headers range-v3::range-v3 Threads::Threads)

if(TRACEFOLD_BUILD_TOOL OR TRACEFOLD_BUILD_EXAMPLES OR TRACEFOLD_BUILD_TESTS OR TRACEFOLD_BUILD_BENCHMARKS
   OR TRACEFOLD_BUILD_CLANG OR TRACEFOLD_BUILD_MPI)
  include(cmake/programs.cmake)
endif()
if(TRACEFOLD_BUILD_TOOL OR TRACEFOLD_BUILD_TESTS)
  add_subdirectory(tools)
endif()
if(TRACEFOLD_BUILD_EXAMPLES OR TRACEFOLD_BUILD_TESTS)
  add_subdirectory(examples)
endif()
if(TRACEFOLD_BUILD_CLANG)
  add_subdirectory(tools/analyzer)
endif()
if(TRACEFOLD_BUILD_MPI)
  add_subdirectory(examples/mpi)
endif()
if(TRACEFOLD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TRACEFOLD_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(TRACEFOLD_INSTALL)
  include(cmake/install.cmake)
endif()
