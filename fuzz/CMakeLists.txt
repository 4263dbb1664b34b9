add_subdirectory(engines)
add_subdirectory(feedback)

llvm_map_components_to_libnames(disassembler nativecodegen
  ${LLVM_NATIVE_ARCH}Disassembler)
if(LLVM_LINK_LLVM_DYLIB)
  set(disassembler LLVM)
endif()
bufsmith_library(fuzz
  SOURCES
    BucketTable.cpp
    Campaign.cpp
    Improvements.cpp
    InconclusiveCauses.cpp
    OpStatistics.cpp
    PendingTriage.cpp
    StatisticsWriter.cpp
    TriageBudget.cpp
    Worker.cpp
    engines/EngineConnection.cpp
    engines/EngineProcess.cpp
    engines/Server.cpp
    feedback/BlockCoverage.cpp
    feedback/Breakpoints.cpp
    feedback/Counters.cpp
    feedback/CoverageFeedback.cpp
    feedback/Disassembly.cpp
    feedback/Features.cpp
    feedback/KnownFailureFilter.cpp
    feedback/Symbols.cpp
    sources/Mutator.cpp
    sources/SeedPool.cpp
    sources/SourceScheduler.cpp
    sources/TestCaseGenerator.cpp
    sources/TestCaseSource.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/feedback/BufferizationSymbols.cpp
  USES bufsmith_reports ${disassembler})
