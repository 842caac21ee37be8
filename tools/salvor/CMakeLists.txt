# The command runs before every compilation, so it has to start at once. Loading
# a shared libstdc++ would double its run time, and libLLVM takes far longer.
add_executable(salvor
  Bitcode.cpp
  CommandLine.cpp
  Compile.cpp
  CompilerCommand.cpp
  DependencyScanner.cpp
  Identify.cpp
  Jobs.cpp
  Linker.cpp
  LinkerInputs.cpp
  Main.cpp
  OuterWrapper.cpp
  Process.cpp
  ResponseFiles.cpp
)
target_compile_definitions(salvor PRIVATE
  SALVOR_LLD_PATH="${LLVM_TOOLS_BINARY_DIR}/ld.lld")

# Clang's option table. Debian has it in libclang-22-dev.
find_library(SALVOR_CLANG_OPTIONS_LIBRARY clangOptions
  PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
target_link_libraries(salvor PRIVATE "${SALVOR_CLANG_OPTIONS_LIBRARY}")
# By their files, as the targets would bring in libraries that are not used.
foreach(component Option Object BitstreamReader BinaryFormat TargetParser Support Demangle)
  target_link_libraries(salvor PRIVATE $<TARGET_FILE:LLVM${component}>)
endforeach()
# A position-independent program would relocate the option table at each start.
target_link_options(salvor PRIVATE -no-pie LINKER:--as-needed)

function(salvor_add_program_link name destination)
  file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  file(CREATE_LINK "${destination}" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" SYMBOLIC)
  install(FILES "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" DESTINATION bin)
endfunction()

salvor_add_program_link(salvor-cc salvor)
salvor_add_program_link(salvor-c++ salvor)
# CMake takes "salvor-" for a toolchain prefix, and searches for these names.
salvor_add_program_link(salvor-clang-scan-deps salvor)
salvor_add_program_link(salvor-llvm-ar "${LLVM_TOOLS_BINARY_DIR}/llvm-ar")
salvor_add_program_link(salvor-llvm-ranlib "${LLVM_TOOLS_BINARY_DIR}/llvm-ranlib")
