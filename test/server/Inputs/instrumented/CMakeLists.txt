cmake_minimum_required(VERSION 4.4)
project(instrumented-opt LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG)
add_executable(instrumented-opt InstrumentedOpt.cpp)
target_include_directories(instrumented-opt SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_options(instrumented-opt PRIVATE -fsanitize=address)
target_link_options(instrumented-opt PRIVATE -fsanitize=address)
target_link_libraries(instrumented-opt PRIVATE MLIR LLVM)
