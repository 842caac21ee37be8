salvor_add_plugin(
  SOURCES
  BackEnd.cpp
  HostVersion.cpp
  LLVMInternals/Distributed.cpp
  MiddleEnd.cpp
  Plugin.cpp
  PluginHash.cpp
  SupportedModes.cpp
  DEPENDS SalvorLTO SalvorTransforms
)
