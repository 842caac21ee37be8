# The functions that define Salvor's targets.

# salvor_add_library(<name> [EXPORTED] [SOURCES] <source>...
#                    [DEPENDS <library>...])
#
# Defines a static component library, SalvorName. With EXPORTED, it is installed
# as Salvor::Name. Components do not link LLVM: the program that they end up in
# supplies it.
function(salvor_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "EXPORTED" "" "SOURCES;DEPENDS")
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS} ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_DEPENDS})
  target_compile_features(${name} INTERFACE cxx_std_23)
  target_precompile_headers(${name} REUSE_FROM SalvorPrecompiled)
  if(ARG_EXPORTED)
    string(REGEX REPLACE "^Salvor" "" component ${name})
    set_target_properties(${name} PROPERTIES EXPORT_NAME ${component})
    install(TARGETS ${name} EXPORT SalvorTargets
      ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
  endif()
endfunction()

# salvor_add_plugin([SOURCES] <source>... [DEPENDS <library>...])
#
# Defines SalvorPlugin, which is libsalvor.so. It is not linked to libLLVM, so
# that it uses the copy of whichever program loads it.
function(salvor_add_plugin)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "" "" "SOURCES;DEPENDS")
  add_library(SalvorPlugin MODULE ${ARG_UNPARSED_ARGUMENTS} ${ARG_SOURCES})
  target_link_libraries(SalvorPlugin PRIVATE ${ARG_DEPENDS})
  target_precompile_headers(SalvorPlugin REUSE_FROM SalvorPrecompiled)
  set_target_properties(SalvorPlugin PROPERTIES
    OUTPUT_NAME salvor DEFINE_SYMBOL "" LINK_DEPENDS "${SALVOR_VERSION_SCRIPT}")
endfunction()

# salvor_add_unittest(<name> [SOURCES] <source>... [DEPENDS <library>...])
#
# Defines a GoogleTest program, linked to libLLVM. lit finds it by its name,
# which must end in "Tests".
function(salvor_add_unittest name)
  if(NOT name MATCHES "Tests$")
    message(FATAL_ERROR "The name of unit test ${name} must end in 'Tests'")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;DEPENDS")
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_DEPENDS} LLVM gtest_main gtest)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/unittests")
  target_precompile_headers(${name} REUSE_FROM SalvorPrecompiled)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(test-depends ${name})
endfunction()
