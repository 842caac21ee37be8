salvor_add_library(SalvorSourceModel
  SOURCES
  ClosedForms.cpp
  ComposedModel.cpp
  ConstantParameters.cpp
  FunctionModel.cpp
  FunctionModelBuilder.cpp
  MemoryAccesses.cpp
  ModelPrinter.cpp
  ModuleModel.cpp
  PointsTo.cpp
  PromotableAllocas.cpp
  DEPENDS SalvorAnalysis
)
