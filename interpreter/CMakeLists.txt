bufsmith_library(interpreter
  SOURCES
    Bufferized.cpp
    Data.cpp
    DataDependence.cpp
    FloatRanges.cpp
    Interpreter.cpp
    Machine.cpp
    Memory.cpp
    MemoryAccesses.cpp
    MemoryAliasedBytes.cpp
    MemoryContracts.cpp
    Program.cpp
    Races.cpp
    Semantics.cpp
    Types.cpp
    Views.cpp
    dialects/Affine.cpp
    dialects/Arith.cpp
    dialects/Atomics.cpp
    dialects/Bufferization.cpp
    dialects/Builtin.cpp
    dialects/Combining.cpp
    dialects/Complex.cpp
    dialects/Elementwise.cpp
    dialects/ExternalCalls.cpp
    dialects/Func.cpp
    dialects/GPU.cpp
    dialects/Index.cpp
    dialects/Linalg.cpp
    dialects/Math.cpp
    dialects/MemRef.cpp
    dialects/Printing.cpp
    dialects/SCF.cpp
    dialects/Shape.cpp
    dialects/StructuredHash.cpp
    dialects/StructuredRows.cpp
    dialects/Tensor.cpp
    dialects/TensorIndexing.cpp
    dialects/Vector.cpp
    dialects/VectorAccesses.cpp
    dialects/VectorArithmetic.cpp
  USES
    MLIRAffineDialect MLIRArithDialect MLIRBufferizationDialect
    MLIRComplexDialect MLIRControlFlowDialect MLIRFuncDialect MLIRGPUDialect
    MLIRIndexDialect MLIRLinalgDialect
    MLIRMLProgramDialect MLIRMemRefDialect MLIRSCFDialect MLIRTensorDialect
    MLIRVectorDialect)
