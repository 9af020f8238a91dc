# A project outside the checkout that builds the README's program.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} tracefold)
elseif(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(tracefold GIT_REPOSITORY ${FROM_GIT} GIT_TAG ${AT_COMMIT})
  FetchContent_MakeAvailable(tracefold)
else()
  find_package(tracefold 0.1 CONFIG REQUIRED ${EXTRAS})
endif()

add_executable(quickstart quickstart.cpp)
target_link_libraries(quickstart PRIVATE tracefold::tracefold)

if(EXTRAS)
  list(TRANSFORM EXTRAS PREPEND tracefold::)
  add_executable(extras extras.cpp)
  target_link_libraries(extras PRIVATE ${EXTRAS})
endif()
