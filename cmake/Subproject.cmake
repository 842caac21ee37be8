# What a project gets from FetchContent or add_subdirectory. Salvor is a tool for
# the build machine, so it is built apart, with none of that project's compilers,
# flags or sanitizers.
include(ExternalProject)

set(tree "${CMAKE_CURRENT_BINARY_DIR}/tool")
ExternalProject_Add(salvor-tool
  SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}"
  BINARY_DIR "${tree}"
  CMAKE_GENERATOR Ninja
  CMAKE_ARGS -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS=
  BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target salvor SalvorPlugin
  BUILD_ALWAYS ON
  INSTALL_COMMAND ""
  EXCLUDE_FROM_ALL ON
)
add_executable(Salvor::salvor IMPORTED GLOBAL)
set_property(TARGET Salvor::salvor PROPERTY IMPORTED_LOCATION "${tree}/bin/salvor")
add_dependencies(Salvor::salvor salvor-tool)

include("${CMAKE_CURRENT_LIST_DIR}/Enable.cmake")
