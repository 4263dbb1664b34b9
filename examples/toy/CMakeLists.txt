cmake_minimum_required(VERSION 3.20)
project(toy LANGUAGES C CXX)

# This also finds MLIR.
find_package(bufsmith 0.2 REQUIRED CONFIG)

# The dialect, which a project has already.
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR} ${MLIR_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})
set(LLVM_TARGET_DEFINITIONS Toy.td)
mlir_tablegen(ToyDialect.h.inc -gen-dialect-decls)
mlir_tablegen(ToyDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(ToyOps.h.inc -gen-op-decls)
mlir_tablegen(ToyOps.cpp.inc -gen-op-defs)
add_public_tablegen_target(ToyIncGen)

add_executable(toy-fuzzer Toy.cpp ToyFuzzer.cpp)
add_dependencies(toy-fuzzer ToyIncGen)
target_link_libraries(toy-fuzzer PRIVATE bufsmith::main)
