# Rejects a compiler older than GCC 16 or clang 22.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(minimum_compiler_version 16)
else()
  set(minimum_compiler_version 22)
endif()
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS minimum_compiler_version)
  message(FATAL_ERROR
    "bufsmith requires GCC 16 or clang 22, but ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Set CC and CXX to "
    "a supported compiler and configure a new build directory.")
endif()
