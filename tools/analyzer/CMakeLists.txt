enable_language(C) # Clang's package runs C checks.
find_package(LLVM 19.1 CONFIG REQUIRED HINTS /usr/lib/llvm-19)
find_package(Clang CONFIG REQUIRED HINTS ${LLVM_INSTALL_PREFIX})
tracefold_find_extras(json)

tracefold_add_program(tracefold_protocols SOURCES main.cpp LIBRARIES tracefold::json clang-cpp LLVM)
target_include_directories(tracefold_protocols SYSTEM PRIVATE ${CLANG_INCLUDE_DIRS})
target_compile_definitions(tracefold_protocols PRIVATE CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
