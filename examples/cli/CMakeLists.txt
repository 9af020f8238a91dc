find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
tracefold_all_extras(extras)

foreach(file IN ITEMS index.html style.css app.js canvas.js)
  file(READ ../explorer/page/${file} ${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../explorer/page/${file})
endforeach()
configure_file(../explorer/page.hpp.in page.hpp @ONLY)

tracefold_add_program(
  tracefold_cli
  SOURCES main.cpp arguments.cpp check.cpp console.cpp convert.cpp files.cpp infer.cpp learning.cpp model_report.cpp score.cpp diff.cpp precision.cpp sample.cpp table.cpp tune.cpp
          ../explorer/http.cpp ../explorer/server.cpp ../explorer/session.cpp
  LIBRARIES ${extras} CLI11::CLI11 fmt::fmt-header-only)
target_include_directories(tracefold_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(tracefold_cli PRIVATE TRACEFOLD_VERSION="${PROJECT_VERSION}")

# The library's headers are most of each file's cost, so the commands compile as one unit.
set_target_properties(tracefold_cli PROPERTIES OUTPUT_NAME tracefold UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(arguments.cpp learning.cpp ../explorer/http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(arguments.cpp ../explorer/http.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
