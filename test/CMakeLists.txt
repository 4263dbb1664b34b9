find_package(GTest REQUIRED CONFIG)
find_program(BUFSMITH_LIT NAMES lit llvm-lit
  HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_path(BUFSMITH_TEST_TOOLS FileCheck
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm REQUIRED)

# Passes with planted faults. They take MLIR from the program that loads them.
add_library(bufsmith-faults MODULE plugin/Faults.cpp)
target_link_libraries(bufsmith-faults PRIVATE bufsmith_options)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(bufsmith-unit-tests ${unit_sources})
target_link_libraries(bufsmith-unit-tests PRIVATE
  bufsmith_tools GTest::gtest_main)
target_compile_definitions(bufsmith-unit-tests PRIVATE
  BUFSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BUFSMITH_BINARY_DIR="${PROJECT_BINARY_DIR}"
  BUFSMITH_MLIR_OPT="${LLVM_TOOLS_BINARY_DIR}/mlir-opt")
add_dependencies(bufsmith-unit-tests bufsmith-faults)
# The precompiled header is only valid under the same flags.
set_target_properties(bufsmith-unit-tests PROPERTIES
  POSITION_INDEPENDENT_CODE OFF
  UNITY_BUILD_CODE_BEFORE_INCLUDE "${unity_prelude}")
target_compile_options(bufsmith-unit-tests PRIVATE -fPIC)

foreach(target bufsmith-faults bufsmith-unit-tests)
  target_compile_options(${target} PRIVATE -fno-exceptions)
  target_precompile_headers(${target} REUSE_FROM bufsmith_precompiled)
endforeach()
if(BUFSMITH_SANITIZE)
  # mlir-opt loads it too, and has no sanitizer's runtime.
  set_source_files_properties(plugin/Faults.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
    "-fno-sanitize=all;-include;${PROJECT_SOURCE_DIR}/cmake/Precompiled.h")
endif()

# The same passes with SanitizerCoverage counters, which only clang emits.
find_program(BUFSMITH_CLANG clang++-22 HINTS ${LLVM_TOOLS_BINARY_DIR})
if(BUFSMITH_CLANG AND NOT BUFSMITH_SANITIZE)
  set(counted_plugin ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libbufsmith-faults-counted.so)
  set(include_directories
    $<TARGET_PROPERTY:bufsmith_options,INTERFACE_INCLUDE_DIRECTORIES>)
  add_custom_command(OUTPUT ${counted_plugin}
    COMMAND ${BUFSMITH_CLANG} -std=c++23 -O2 -shared -fPIC -fno-exceptions
      $<$<NOT:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>>:-DNDEBUG>
      $<TARGET_PROPERTY:bufsmith_options,INTERFACE_COMPILE_OPTIONS>
      $<LIST:TRANSFORM,${include_directories},PREPEND,-isystem>
      -include ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h
      -fsanitize-coverage=inline-8bit-counters,pc-table -fno-sanitize-link-runtime
      ${CMAKE_CURRENT_SOURCE_DIR}/plugin/Faults.cpp -o ${counted_plugin}
    DEPENDS plugin/Faults.cpp ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(bufsmith-faults-counted ALL DEPENDS ${counted_plugin})
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_test(NAME lit COMMAND ${BUFSMITH_LIT} --succinct --verbose
  --xunit-xml-output results/lit.xml ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME unit COMMAND bufsmith-unit-tests --gtest_brief=1
  --gtest_output=xml:results/unit.xml)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/results)

add_test(NAME corpus COMMAND ${BUFSMITH_LIT} --succinct --verbose
  --xunit-xml-output results/corpus.xml --param bufsmith=$<TARGET_FILE:bufsmith>
  --param out=${PROJECT_BINARY_DIR}/corpus ${PROJECT_SOURCE_DIR}/corpus)

if(BUFSMITH_SANITIZE)
  add_subdirectory(readers)
  # A report from a sandbox or an expected failure could go unnoticed, so all of
  # them go to one directory, which must contain no error at the end.
  set(reports ${CMAKE_CURRENT_BINARY_DIR}/sanitizer-reports)
  add_test(NAME clear-reports COMMAND sh -c [[rm -rf "$0" && mkdir "$0"]]
    ${reports})
  add_test(NAME no-reports COMMAND sh -c
    [[! grep -r -A 30 -e ERROR: -e "runtime error:" "$0"]] ${reports})
  set_tests_properties(clear-reports PROPERTIES FIXTURES_SETUP reports)
  set_tests_properties(no-reports PROPERTIES FIXTURES_CLEANUP reports)
  # afl-fuzz requires these options.
  set(asan abort_on_error=1:symbolize=0:log_path=${reports}/asan)
  set_tests_properties(lit unit corpus PROPERTIES FIXTURES_REQUIRED reports
    ENVIRONMENT "ASAN_OPTIONS=${asan};UBSAN_OPTIONS=log_path=${reports}/ubsan")
endif()
