cmake_minimum_required(VERSION 4.4)

if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()

set(CMAKE_TOOLCHAIN_FILE "${CMAKE_CURRENT_SOURCE_DIR}/cmake/Toolchain.cmake"
  CACHE FILEPATH "The compiler and linker that build Salvor")
project(Salvor VERSION 0.1.0 LANGUAGES C CXX)

option(SALVOR_ASSERTIONS "Check Salvor's own assertions" OFF)
option(SALVOR_WERROR "Treat compiler warnings as errors" OFF)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles(
  "#include <version>\nstatic_assert(_GLIBCXX_RELEASE >= 16); int main() {}"
  SALVOR_HAS_GCC_16)
if(NOT SALVOR_HAS_GCC_16)
  unset(SALVOR_HAS_GCC_16 CACHE)
  message(FATAL_ERROR "Salvor needs the C++ library of GCC 16 or later. "
    "If ${CMAKE_CXX_COMPILER} finds another, put --gcc-install-dir=FOLDER in CMAKE_CXX_FLAGS.")
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

include(cmake/CompilerOptions.cmake)
include(cmake/Precompiled.cmake)
include(cmake/Ccache.cmake)
include(cmake/AddSalvor.cmake)

add_subdirectory(lib)
add_subdirectory(tools/salvor)
add_subdirectory(tools/salvor-audit)
add_subdirectory(tools/salvor-check)
add_subdirectory(tools/salvor-reattach)
add_subdirectory(test EXCLUDE_FROM_ALL)
add_subdirectory(unittests EXCLUDE_FROM_ALL)
add_subdirectory(bench EXCLUDE_FROM_ALL)

include(cmake/Install.cmake)
include(cmake/Package.cmake)
