# `cpack` in the build folder makes a Debian package of what is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME salvor)
set(CPACK_PACKAGE_CONTACT "The Salvor maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "keeps debug info right through optimization")
set(CPACK_PACKAGE_DESCRIPTION
  "A plugin for clang ${LLVM_VERSION_MAJOR} that leaves the machine code as it is, while a\ndebugger shows more variables and fewer wrong values.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gdb)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}-dev")
include(CPack)
