cmake_minimum_required(VERSION 4.4)
project(example-opt LANGUAGES C CXX)

# A statically linked tool that loads no plugins, which a project has already.
find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
include(AddLLVM)
add_executable(example-opt ExampleOpt.cpp)
llvm_update_compile_flags(example-opt)
target_compile_definitions(example-opt PRIVATE
  $<$<NOT:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>>:NDEBUG>)
target_include_directories(example-opt SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(example-opt PRIVATE MLIROptLib MLIRRegisterAllDialects
  MLIRRegisterAllExtensions MLIRRegisterAllPasses)

# What it adds for bufsmith. No C++ changes.
find_package(BufsmithServer REQUIRED CONFIG)
target_link_libraries(example-opt PRIVATE bufsmith::server)
