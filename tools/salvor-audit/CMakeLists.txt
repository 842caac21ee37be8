add_executable(salvor-audit
  Main.cpp
  Sources.cpp
)
target_link_libraries(salvor-audit PRIVATE SalvorAudit SalvorSupport LLVM)
target_precompile_headers(salvor-audit REUSE_FROM SalvorPrecompiled)
set_target_properties(salvor-audit PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
add_dependencies(salvor-audit SalvorAuditRuntime)
install(TARGETS salvor-audit RUNTIME DESTINATION libexec)
