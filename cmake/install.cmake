include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/tracefold)
write_basic_package_version_file(tracefold-config-version.cmake COMPATIBILITY SameMinorVersion
                                 ARCH_INDEPENDENT)

install(DIRECTORY include/tracefold TYPE INCLUDE)
install(TARGETS tracefold EXPORT tracefold-targets)
install(EXPORT tracefold-targets NAMESPACE tracefold:: DESTINATION ${package_dir})
install(FILES cmake/tracefold-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/tracefold-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
if(TARGET tracefold_cli)
  install(TARGETS tracefold_cli)
endif()
