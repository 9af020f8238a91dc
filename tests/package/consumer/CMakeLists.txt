# A project outside the checkout that builds the README's program.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

find_package(tracefold 0.1 CONFIG REQUIRED)

add_executable(quickstart quickstart.cpp)
target_link_libraries(quickstart PRIVATE tracefold::tracefold)
