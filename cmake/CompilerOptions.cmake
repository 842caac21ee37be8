# Flags that all of Salvor's code is built with.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

# A plugin with RTTI does not load into a host that was built without it. -fPIC
# is for programs too, which could not share the precompiled header otherwise.
add_compile_options(-fno-rtti -fno-exceptions -fPIC
  -ffunction-sections -fdata-sections -Wall -Wextra)
add_link_options(LINKER:--gc-sections)

# The system's C++ library, which libLLVM loads, is older than the one that Salvor
# is compiled with. So each program and plugin links a private copy of the latter,
# and shares only the symbols that Exports.map lists.
set(SALVOR_VERSION_SCRIPT "${PROJECT_SOURCE_DIR}/cmake/Exports.map")
add_link_options(-static-libstdc++ -static-libgcc LINKER:--export-dynamic
  "LINKER:--version-script=${SALVOR_VERSION_SCRIPT}")

if(SALVOR_WERROR)
  add_compile_options(-Werror)
endif()

if(SALVOR_ASSERTIONS)
  add_compile_options(-UNDEBUG)
else()
  add_compile_definitions(NDEBUG)
endif()

configure_file(cmake/Version.h.in include/salvor/Version.h)
include_directories(include lib "${PROJECT_BINARY_DIR}/include")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
