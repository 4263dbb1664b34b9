# The compile server as a pass plugin of the tool at TOOL_PATH. bufsmith builds
# this project at run time, with that tool's MLIR_DIR.
cmake_minimum_required(VERSION 3.20)
project(bufsmith-server LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG)

execute_process(COMMAND ${TOOL_PATH} --version OUTPUT_VARIABLE tool_version)
if(tool_version MATCHES "LLVM version ([0-9]+)"
    AND NOT CMAKE_MATCH_1 EQUAL LLVM_VERSION_MAJOR)
  message(FATAL_ERROR
    "The tool is LLVM ${CMAKE_MATCH_1}, but MLIR_DIR is ${LLVM_VERSION_MAJOR}")
endif()

add_library(server MODULE CompileServerPass.cpp)
target_compile_features(server PRIVATE cxx_std_17)
target_include_directories(server SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
# The layout of MLIR's classes depends on NDEBUG.
target_compile_options(server PRIVATE ${llvm_definitions} -O1 -fno-exceptions
  -DBUFSMITH_SERVER_PLUGIN $<IF:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>,-U,-D>NDEBUG
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
# A symbol that the tool lacks must fail the load, and not a later compilation.
target_link_options(server PRIVATE LINKER:-z,now)
