# The `tracefold` program. The command line and the explorer share common/, and not each other.
find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
tracefold_all_extras(extras)

foreach(file IN ITEMS index.html style.css app.js canvas.js)
  file(READ explorer/page/${file} ${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS explorer/page/${file})
endforeach()
configure_file(explorer/page.hpp.in explorer/page.hpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS common/*.cpp cli/*.cpp explorer/*.cpp)
tracefold_add_program(tracefold_cli SOURCES ${sources} LIBRARIES ${extras} CLI11::CLI11 fmt::fmt-header-only)
target_include_directories(tracefold_cli PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/explorer)
target_compile_definitions(tracefold_cli PRIVATE TRACEFOLD_VERSION="${PROJECT_VERSION}")

# Headers are most of each file's cost, so the files that need the same ones compile as one unit.
set_target_properties(tracefold_cli PROPERTIES OUTPUT_NAME tracefold UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP commands)
set_source_files_properties(cli/arguments.cpp common/option_groups.cpp PROPERTIES UNITY_GROUP arguments)
set_source_files_properties(common/learning.cpp common/inferring.cpp PROPERTIES UNITY_GROUP learning)
set_source_files_properties(explorer/http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Neither CLI11 nor Beast runs long enough to repay the time that full optimisation takes.
set_source_files_properties(explorer/http.cpp ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/tracefold_cli.dir/Unity/unity_arguments_cxx.cxx
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
