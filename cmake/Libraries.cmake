# Flags and include paths that all of our code shares.
add_library(bufsmith_options INTERFACE)
target_include_directories(bufsmith_options INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/bufsmith>)
target_include_directories(bufsmith_options SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_features(bufsmith_options INTERFACE cxx_std_23)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(bufsmith_options INTERFACE -fno-rtti)
endif()
if(BUFSMITH_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(bufsmith_options INTERFACE ${sanitizers}
    -fno-omit-frame-pointer -gline-tables-only)
  target_link_options(bufsmith_options INTERFACE ${sanitizers})
endif()

# These are not passed on to a project that embeds bufsmith.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${BUFSMITH_WERROR}>:-Werror>)
# GCC otherwise inlines no exported function in position-independent code, and
# takes each source of a unity build for a header.
add_compile_options(
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-semantic-interposition;-Wno-subobject-linkage>")

# MLIR's headers take far longer to parse than our sources, so they are
# compiled once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(bufsmith_precompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(bufsmith_precompiled PRIVATE bufsmith_options)
target_compile_options(bufsmith_precompiled PRIVATE -fno-exceptions)
target_precompile_headers(bufsmith_precompiled PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

set(unity_prelude
  "#include \"cmake/UnityPrelude.h\" // NOLINT(readability-duplicate-include)")

# bufsmith_library(NAME SOURCES file... [USES library...])
function(bufsmith_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(bufsmith_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(bufsmith_${name} PUBLIC bufsmith_options ${ARG_USES})
  target_compile_options(bufsmith_${name} PRIVATE -fno-exceptions)
  target_precompile_headers(bufsmith_${name} REUSE_FROM bufsmith_precompiled)
  set_target_properties(bufsmith_${name} PROPERTIES
    UNITY_BUILD_CODE_BEFORE_INCLUDE "${unity_prelude}")
  install(TARGETS bufsmith_${name} EXPORT bufsmith
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/bufsmith)
endfunction()
