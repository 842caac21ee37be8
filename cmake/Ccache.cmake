# Runs clang through ccache when that is installed, sharing hits between clones.
find_program(SALVOR_CCACHE ccache)
if(NOT SALVOR_CCACHE OR CMAKE_CXX_COMPILER_LAUNCHER
    OR NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

set(settings
  CCACHE_PCH_EXTSUM=1
  CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime)
set(CMAKE_CXX_COMPILER_LAUNCHER
  env ${settings} "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${SALVOR_CCACHE}")

# A precompiled header holds the path of its clone, so each caches its own.
set_property(TARGET SalvorPrecompiled
  PROPERTY CXX_COMPILER_LAUNCHER env ${settings} "${SALVOR_CCACHE}")
target_compile_options(SalvorPrecompiled PRIVATE
  "SHELL:-Xclang -fno-pch-timestamp")

# For the files that use it, ccache hashes this file in its place.
get_target_property(headers SalvorPrecompiled PRECOMPILE_HEADERS)
file(CONFIGURE OUTPUT CMakeFiles/SalvorPrecompiled.dir/cmake_pch.hxx.pch.sum
  CONTENT "${LLVM_PACKAGE_VERSION};${headers}")

# CMake's own spelling puts a path behind -Xclang, where ccache leaves it
# absolute.
set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -include-pch <PCH_FILE>)
