salvor_add_unittest(AnalysisTests
  SOURCES
  AnalysisTest.cpp
  DEPENDS SalvorAnalysis SalvorRandomIR
)
