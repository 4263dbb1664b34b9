# Finds MLIR, or says what is wrong with the one that it was given.

# CMake would silently take another MLIR.
if(MLIR_DIR AND NOT EXISTS "${MLIR_DIR}/MLIRConfig.cmake")
  message(FATAL_ERROR
    "MLIR_DIR is ${MLIR_DIR}, which has no MLIRConfig.cmake. Point it at "
    "lib/cmake/mlir in a build or an installation of MLIR 22.")
endif()
find_package(MLIR QUIET CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR
    "MLIR 22 was not found. Install libmlir-22-dev, llvm-22-dev and "
    "mlir-22-tools, or point MLIR_DIR at lib/cmake/mlir of your own.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "bufsmith links MLIR 22, but ${MLIR_DIR} holds MLIR ${LLVM_PACKAGE_VERSION}. "
    "Point MLIR_DIR at MLIR 22. It can then test other releases with --opt.")
endif()
if(NOT TARGET MLIRExecutionEngine OR NOT TARGET mlir_c_runner_utils)
  message(FATAL_ERROR
    "The MLIR in ${MLIR_DIR} has no execution engine. Build it with the host's "
    "target in LLVM_TARGETS_TO_BUILD.")
endif()
