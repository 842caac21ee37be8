# The default toolchain. -DCMAKE_CXX_COMPILER=... or another toolchain file
# overrides it.
set(CMAKE_C_COMPILER clang-22 CACHE STRING "C compiler")
set(CMAKE_CXX_COMPILER clang++-22 CACHE STRING "C++ compiler")
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -fuse-ld=lld)
