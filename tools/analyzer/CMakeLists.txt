enable_language(C) # Clang's package runs C checks.
find_package(LLVM 19.1 CONFIG REQUIRED HINTS /usr/lib/llvm-19)
find_package(Clang CONFIG REQUIRED HINTS ${LLVM_INSTALL_PREFIX})
tracefold_find_extras(json)

# What the program and the plugin share: the checker, and the protocols that it follows.
add_library(protocol_checker OBJECT handle_checker.cpp handles.cpp protocol_judge.cpp protocol_files.cpp trace_files.cpp)
target_link_libraries(protocol_checker PUBLIC tracefold::json)
target_include_directories(protocol_checker SYSTEM PUBLIC ${CLANG_INCLUDE_DIRS})
target_compile_definitions(protocol_checker PUBLIC TRACEFOLD_VERSION="${PROJECT_VERSION}"
                                                   CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_compile_options(protocol_checker PUBLIC $<$<CONFIG:Release>:-O1>) # Nearly all time is spent in Clang.
set_target_properties(protocol_checker PROPERTIES POSITION_INDEPENDENT_CODE ON)
tracefold_add_warnings(protocol_checker)

tracefold_add_program(tracefold_protocols SOURCES main.cpp analysis.cpp findings.cpp habits.cpp learning.cpp protocol_model.cpp
                      LIBRARIES protocol_checker clang-cpp LLVM)

# The plugin takes Clang's own code from the compiler that loads it.
add_library(tracefold_plugin MODULE plugin.cpp)
target_link_libraries(tracefold_plugin PRIVATE protocol_checker)
set_target_properties(tracefold_plugin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
tracefold_add_warnings(tracefold_plugin)

# Clang's headers are most of each file's cost.
set_target_properties(protocol_checker tracefold_protocols PROPERTIES UNITY_BUILD ON)
