# cmake -S examples/pass -B build-pass -DCMAKE_PREFIX_PATH=<Salvor's prefix>
# cmake --build build-pass
# opt-22 -load-pass-plugin=build-pass/libTraceEdges.so -passes=trace-edges ...
cmake_minimum_required(VERSION 4.4)
project(TraceEdges C CXX)

find_package(Salvor 0.1 REQUIRED)

add_library(TraceEdges MODULE Plugin.cpp)
target_link_libraries(TraceEdges PRIVATE Salvor::Update)
