# A linked program does not record which library a function came from, so read
# the symbols from the static libraries.
set(symbols "")
foreach(library
    BufferizationDialect BufferizationTransforms ArithTransforms
    ControlFlowTransforms GPUTransforms LinalgTransforms MLProgramTransforms
    MemRefTransforms SCFTransforms ShapeOpsTransforms SparseTensorTransforms
    TensorTransforms VectorTransforms)
  get_target_property(archive MLIR${library} LOCATION)
  execute_process(COMMAND ${CMAKE_NM} -A --defined-only ${archive}
    OUTPUT_VARIABLE listing ERROR_QUIET)
  set(file "(Buffer|Subset|Allocation)[A-Za-z]*OpInterfaceImpl")
  if(library MATCHES "^Bufferization")
    set(file "[A-Za-z]+")
  endif()
  string(REGEX MATCHALL ":${file}\\.cpp\\.o: *[0-9a-f]+ [tT] [^\n]+" lines "${listing}")
  list(TRANSFORM lines REPLACE "^:(.*)\\.o:.* [tT] (.*)$" "MLIR${library} \\1 \\2\n")
  string(APPEND symbols ${lines})
endforeach()
configure_file(BufferizationSymbols.cpp.in BufferizationSymbols.cpp @ONLY)
