salvor_add_library(SalvorDwarfEmitter
  SOURCES
  ArrayBounds.cpp
  DeferredAttributes.cpp
  EntrySymbols.cpp
  LLVMInternals/Unit.cpp
  LocationLists.cpp
  StaticLocals.cpp
  TailCallFrames.cpp
  UnitWriter.cpp
  Writer.cpp
  DEPENDS SalvorAnalysis SalvorDwarf
)
