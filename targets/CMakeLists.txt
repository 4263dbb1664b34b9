bufsmith_library(targets
  SOURCES
    CachingTarget.cpp
    DownstreamBufferize.cpp
    ExternalTarget.cpp
    ForkedTarget.cpp
    LinkedTarget.cpp
    OptTool.cpp
    Registry.cpp
    Translation.cpp
    native/BufferRewrites.cpp
    native/Executable.cpp
    native/Lowering.cpp
    native/PlainTypes.cpp
    native/TensorRewrites.cpp
    native/VectorRewrites.cpp
  USES
    # By file: the target would bring a second, shared copy of MLIR.
    $<TARGET_FILE:MLIRExecutionEngine>
    bufsmith_ir MLIRBufferizationTransforms MLIRBuiltinToLLVMIRTranslation
    MLIRExecutionEngineUtils MLIRLLVMToLLVMIRTranslation MLIRPluginsLib
    MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses)
set_source_files_properties(native/Executable.cpp PROPERTIES COMPILE_DEFINITIONS
  BUFSMITH_RUNNER_LIBRARY="$<TARGET_FILE:mlir_c_runner_utils>")

add_subdirectory(server)
