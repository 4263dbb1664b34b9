bufsmith_library(bench
  SOURCES
    Power.cpp
    Speed.cpp
    StockProcedure.cpp
    planted/AnalysisFaults.cpp
    planted/Edits.cpp
    planted/HeldOutFaults.cpp
    planted/PlantedTarget.cpp
    planted/RewriteFaults.cpp
  USES bufsmith_fuzz)
set_source_files_properties(StockProcedure.cpp PROPERTIES COMPILE_DEFINITIONS
  "BUFSMITH_LLVM_TOOLS=\"${LLVM_TOOLS_BINARY_DIR}\";BUFSMITH_LLVM_LIBRARIES=\"${LLVM_LIBRARY_DIR}\"")
