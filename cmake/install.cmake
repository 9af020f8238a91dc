include(CMakePackageConfigHelpers)

set(TRACEFOLD_PACKAGE_DIR ${CMAKE_INSTALL_DATADIR}/cmake/tracefold CACHE STRING "Where the CMake package goes")
write_basic_package_version_file(tracefold-config-version.cmake COMPATIBILITY SameMinorVersion
                                 ARCH_INDEPENDENT)

install(DIRECTORY include/tracefold TYPE INCLUDE)
install(TARGETS tracefold EXPORT tracefold-targets)
install(EXPORT tracefold-targets NAMESPACE tracefold:: DESTINATION ${TRACEFOLD_PACKAGE_DIR})
install(FILES cmake/tracefold-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/tracefold-config-version.cmake DESTINATION ${TRACEFOLD_PACKAGE_DIR})
install(FILES LICENSE TYPE DOC)
if(TARGET tracefold_cli)
  install(TARGETS tracefold_cli)
  install(FILES tools/cli/completion.bash RENAME tracefold
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  include(CPack)
endif()
