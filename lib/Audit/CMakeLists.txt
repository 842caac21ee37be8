# This is no part of the installed libraries: only salvor-audit links it.
add_library(SalvorAudit STATIC
  Audit.cpp
  Binary.cpp
  Child.cpp
  Clock.cpp
  Debugger.cpp
  Decoder.cpp
  Json.cpp
  Judge.cpp
  Probes.cpp
  Reference.cpp
  Run.cpp
  Table.cpp
  Trace.cpp
  Values.cpp
)
target_precompile_headers(SalvorAudit REUSE_FROM SalvorPrecompiled)

# What the audit loads into programs, debuggers and browsers.
set(resources "${PROJECT_BINARY_DIR}/lib/salvor")
foreach(file report.html salvor_audit/__init__.py salvor_audit/in_gdb.py
    salvor_audit/in_lldb.py)
  configure_file(${file} "${resources}/${file}" COPYONLY)
  cmake_path(GET file PARENT_PATH folder)
  install(FILES ${file} DESTINATION "lib/salvor/${folder}")
endforeach()

# The runtime is entered in the middle of a call, with arguments in the vector
# registers, and must not bring a C++ library into a C program.
add_library(SalvorAuditRuntime MODULE
  Runtime/Heap.cpp
  Runtime/Runtime.cpp
  Runtime/Watches.cpp
)
target_compile_options(SalvorAuditRuntime PRIVATE
  -O2 -mno-implicit-float -fno-builtin-malloc -fno-builtin-calloc)
# This replaces the project's link options, whose version script would hide malloc.
set_property(TARGET SalvorAuditRuntime PROPERTY LINK_OPTIONS
  -nostdlib++ -static-libgcc LINKER:-z,now,--as-needed,--gc-sections)
set_target_properties(SalvorAuditRuntime PROPERTIES
  PREFIX "" OUTPUT_NAME audit-runtime LIBRARY_OUTPUT_DIRECTORY "${resources}")
install(TARGETS SalvorAuditRuntime LIBRARY DESTINATION lib/salvor)
