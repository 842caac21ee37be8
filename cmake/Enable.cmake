# salvor_enable(<target>...)
#
# Compiles and links the targets' C and C++ through Salvor, ahead of any launcher
# that they have, such as ccache.
function(salvor_enable)
  get_target_property(command Salvor::salvor LOCATION)
  foreach(target IN LISTS ARGN)
    foreach(property C_COMPILER_LAUNCHER CXX_COMPILER_LAUNCHER
        C_LINKER_LAUNCHER CXX_LINKER_LAUNCHER)
      get_property(launcher TARGET ${target} PROPERTY ${property})
      set_property(TARGET ${target} PROPERTY ${property} "${command}" ${launcher})
    endforeach()
    add_dependencies(${target} Salvor::salvor)
  endforeach()
endfunction()
