# bufsmith embeds this library, and preloads it into another build's tool.
add_library(bufsmith-fork-server MODULE runtime/ForkServerPreload.cpp)
target_compile_options(bufsmith-fork-server PRIVATE -fno-exceptions)
# A tool that links the compile server exports the same inline symbols.
target_link_options(bufsmith-fork-server PRIVATE LINKER:-Bsymbolic)

add_library(bufsmith_embedded_files STATIC EmbeddedFiles.cpp)
add_dependencies(bufsmith_embedded_files bufsmith-fork-server)
target_include_directories(bufsmith_embedded_files PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(bufsmith_embedded_files PRIVATE
  BUFSMITH_FORK_SERVER_PATH="$<TARGET_FILE:bufsmith-fork-server>")
target_compile_options(bufsmith_embedded_files PRIVATE
  $<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
install(TARGETS bufsmith_embedded_files EXPORT bufsmith
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/bufsmith)

target_link_libraries(bufsmith_targets PRIVATE
  bufsmith_embedded_files MLIRBytecodeWriter)
target_sources(bufsmith_targets PRIVATE
  CompileServer.cpp
  CrashReport.cpp
  ForkServer.cpp
  MethodSelection.cpp
  PluginCache.cpp
  ServerProcess.cpp
  ToolFiles.cpp
  WorkerConnection.cpp)

# The package for a downstream tool that links the compile server.
install(FILES runtime/BufsmithServerConfig.cmake runtime/CompileServerPass.cpp
  runtime/HeapShuffle.h runtime/Protocol.h runtime/RewriteTracer.h
  runtime/Supervisor.h
  DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/BufsmithServer COMPONENT server)
