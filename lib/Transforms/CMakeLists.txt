salvor_add_library(SalvorTransforms EXPORTED
  SOURCES
  CommonSubexpressions.cpp
  ExtractRegion.cpp
  Hoist.cpp
  MergeCommon.cpp
  Narrow.cpp
  OutlineCold.cpp
  Passes.cpp
  PathValues.cpp
  RegionChecks.cpp
  Simplify.cpp
  Sink.cpp
  SpeculateStore.cpp
  Synthesize.cpp
  ThreadJumps.cpp
  UnfoldSelect.cpp
  DEPENDS SalvorUpdate
)
