cmake_minimum_required(VERSION 4.4)
project(bufsmith VERSION 0.2.0 LANGUAGES C CXX)
include(cmake/CheckToolchain.cmake)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUFSMITH_TESTS "Build the tests" OFF)
option(BUFSMITH_WERROR "Treat warnings as errors" OFF)
option(BUFSMITH_SANITIZE
  "Build with AddressSanitizer and UndefinedBehaviorSanitizer (needs clang)" OFF)

find_program(BUFSMITH_CCACHE ccache)
if(BUFSMITH_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache requires this sloppiness to cache users of a precompiled header. The
  # other two settings avoid preprocessing each source and rehashing that header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_DEPEND=1 CCACHE_INODECACHE=1
    CCACHE_SLOPPINESS=pch_defines,time_macros ${BUFSMITH_CCACHE})
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

include(cmake/FindSupportedMLIR.cmake)
find_package(Boost REQUIRED CONFIG COMPONENTS program_options)

# -O3 builds slower and runs no faster. MLIR's headers must agree with its
# libraries about assertions.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
if(NOT LLVM_ENABLE_ASSERTIONS)
  string(APPEND CMAKE_CXX_FLAGS_RELEASE " -DNDEBUG")
endif()

include(GNUInstallDirs)
# So that an installed program finds an LLVM outside the system directories.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(runtime_directory ${CMAKE_INSTALL_LIBDIR}/bufsmith/runtime)
set(CMAKE_INSTALL_RPATH $ORIGIN/../${runtime_directory})
include(cmake/Libraries.cmake)

add_subdirectory(support)
add_subdirectory(interpreter)
add_subdirectory(ir)
add_subdirectory(targets)
add_subdirectory(generators)
add_subdirectory(oracles)
add_subdirectory(reducers)
add_subdirectory(triage)
add_subdirectory(reports)
add_subdirectory(fuzz)
add_subdirectory(bench)
add_subdirectory(tools)
include(cmake/Install.cmake)
if(BUFSMITH_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
