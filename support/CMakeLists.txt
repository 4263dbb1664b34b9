llvm_map_components_to_libnames(llvm_libraries demangle object support)
if(LLVM_LINK_LLVM_DYLIB)
  set(llvm_libraries LLVM)
endif()
bufsmith_library(support
  SOURCES
    Backtrace.cpp
    ChildProcess.cpp
    Files.cpp
    ProcessPool.cpp
    Sandbox.cpp
    Subprocess.cpp
    SymbolTable.cpp
  USES ${llvm_libraries})
