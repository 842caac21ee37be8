add_executable(salvor-check
  Jobs.cpp
  Main.cpp
  Options.cpp
  Plan.cpp
  Reduce.cpp
  Report.cpp
  Worker.cpp
)
target_link_libraries(salvor-check PRIVATE SalvorCheck SalvorSupport LLVM)
target_precompile_headers(salvor-check REUSE_FROM SalvorPrecompiled)
set_target_properties(salvor-check PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

# What the command loads into clang. It is apart from libsalvor.so, which every
# compilation loads.
add_library(SalvorCheckPlugin MODULE Plugin.cpp)
target_link_libraries(SalvorCheckPlugin PRIVATE SalvorCheck)
target_precompile_headers(SalvorCheckPlugin REUSE_FROM SalvorPrecompiled)
set_target_properties(SalvorCheckPlugin PROPERTIES
  OUTPUT_NAME salvor-check DEFINE_SYMBOL "")
add_dependencies(salvor-check SalvorCheckPlugin)

install(TARGETS salvor-check SalvorCheckPlugin
  RUNTIME DESTINATION libexec LIBRARY DESTINATION lib)
