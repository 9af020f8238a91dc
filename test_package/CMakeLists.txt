cmake_minimum_required(VERSION 3.25)
project(test_package CXX)

find_package(tracefold CONFIG REQUIRED)
add_executable(quickstart ../examples/quickstart.cpp)
target_link_libraries(quickstart PRIVATE tracefold::tracefold)

if(EXTRAS)
  list(TRANSFORM EXTRAS PREPEND tracefold::)
  add_executable(extras extras.cpp)
  target_link_libraries(extras PRIVATE ${EXTRAS})
endif()
