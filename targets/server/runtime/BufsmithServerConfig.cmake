# Defines bufsmith::server, which adds the compile server to the `*-opt`
# executable that links it. Its source is compiled with that target's own flags
# and MLIR, which may be any release from 19 on.
if(NOT TARGET bufsmith::server)
  add_library(bufsmith::server INTERFACE IMPORTED)
  target_sources(bufsmith::server INTERFACE
    ${CMAKE_CURRENT_LIST_DIR}/CompileServerPass.cpp)
endif()
