# Each source here but Plugin.cpp is a naive version of one primitive, and gets
# a plugin of its own. The linker takes the first definition that it sees, so
# the naive one replaces the library's.
add_library(SalvorTestPlugin OBJECT Plugin.cpp)
target_precompile_headers(SalvorTestPlugin REUSE_FROM SalvorPrecompiled)

file(GLOB sources CONFIGURE_DEPENDS [a-z]*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_library(without-${name} MODULE "${source}")
  target_link_libraries(without-${name} SalvorTestPlugin SalvorTransforms)
  target_link_options(without-${name} PRIVATE LINKER:--allow-multiple-definition)
  target_precompile_headers(without-${name} REUSE_FROM SalvorPrecompiled)
  set_target_properties(without-${name} PROPERTIES PREFIX "" DEFINE_SYMBOL ""
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
  add_dependencies(test-depends without-${name})
endforeach()
