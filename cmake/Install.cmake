# What `cmake --install` adds to the component libraries. The command looks for
# the plugin in ../lib, so that folder's name is fixed.
include(CMakePackageConfigHelpers)

install(TARGETS salvor EXPORT SalvorTargets RUNTIME DESTINATION bin)
install(TARGETS SalvorPlugin LIBRARY DESTINATION lib)
install(DIRECTORY include/salvor "${PROJECT_BINARY_DIR}/include/salvor"
  DESTINATION include)
install(EXPORT SalvorTargets NAMESPACE Salvor:: DESTINATION lib/cmake/Salvor)

configure_file(cmake/SalvorConfig.cmake.in cmake/SalvorConfig.cmake @ONLY)
write_basic_package_version_file(cmake/SalvorConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/cmake/" DESTINATION lib/cmake/Salvor)
install(FILES cmake/Enable.cmake DESTINATION lib/cmake/Salvor)

install(FILES share/salvor.1 DESTINATION share/man/man1)
install(FILES share/salvor.bash DESTINATION share/bash-completion/completions
  RENAME salvor)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/salvor)
install(DIRECTORY docs DESTINATION share/doc/salvor)
