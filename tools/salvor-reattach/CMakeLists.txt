add_executable(salvor-reattach
  Compare.cpp
  DebugLink.cpp
  Main.cpp
)
target_link_libraries(salvor-reattach PRIVATE SalvorSupport LLVM)
target_precompile_headers(salvor-reattach REUSE_FROM SalvorPrecompiled)
set_target_properties(salvor-reattach PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
install(TARGETS salvor-reattach RUNTIME DESTINATION libexec)
