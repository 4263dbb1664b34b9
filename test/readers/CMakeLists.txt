# The readers are compiled again, so that only they report coverage.
set(readers
  fuzz/sources/Mutator.cpp generators/mutations/InsertionContext.cpp
  generators/mutations/Mutations.cpp interpreter/Data.cpp interpreter/Types.cpp
  ir/LitScript.cpp ir/Pipeline.cpp ir/RunLine.cpp ir/ShellParser.cpp
  ir/TestCaseReader.cpp tools/corpus/Expectation.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/)
add_executable(bufsmith-reader-fuzzer ReaderFuzzer.cpp ${readers})
target_link_libraries(bufsmith-reader-fuzzer PRIVATE bufsmith_tools)
target_compile_options(bufsmith-reader-fuzzer PRIVATE
  -fno-exceptions -fsanitize=fuzzer)
target_precompile_headers(bufsmith-reader-fuzzer PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)
target_link_options(bufsmith-reader-fuzzer PRIVATE -fsanitize=fuzzer)
