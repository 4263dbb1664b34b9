# The fuzz targets. Each is built if its engine is installed.

find_library(BUFSMITH_LIBFUZZER libFuzzer.a HINTS ${LLVM_LIBRARY_DIR} /usr/lib/llvm-22/lib
  DOC "libFuzzer's library, or the flags that link it")
find_library(BUFSMITH_AFL_DRIVER libAFLDriver.a PATH_SUFFIXES afl)

add_library(bufsmith_engine_client STATIC Client.cpp)
# Not bufsmith_options: afl-fuzz cannot load a library that has sanitizers.
target_include_directories(bufsmith_engine_client PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(bufsmith_engine_client PRIVATE ${CMAKE_DL_LIBS})
add_custom_target(engines)

if(BUFSMITH_LIBFUZZER)
  add_executable(bufsmith-libfuzzer LibFuzzer.cpp)
  target_link_libraries(bufsmith-libfuzzer PRIVATE
    bufsmith_engine_client ${BUFSMITH_LIBFUZZER})
  add_dependencies(engines bufsmith-libfuzzer)
  install(TARGETS bufsmith-libfuzzer RUNTIME DESTINATION bin)
endif()

if(BUFSMITH_AFL_DRIVER)
  cmake_path(REPLACE_FILENAME BUFSMITH_AFL_DRIVER afl-compiler-rt.o
    OUTPUT_VARIABLE runtime)
  add_executable(bufsmith-afl AFL.cpp ${runtime})
  target_link_libraries(bufsmith-afl PRIVATE
    bufsmith_engine_client ${BUFSMITH_AFL_DRIVER})
  add_library(bufsmith-afl-mutator MODULE AFLMutator.cpp)
  target_link_libraries(bufsmith-afl-mutator PRIVATE bufsmith_engine_client)
  add_dependencies(engines bufsmith-afl bufsmith-afl-mutator)
  install(TARGETS bufsmith-afl bufsmith-afl-mutator
    RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
endif()
