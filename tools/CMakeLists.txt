# Boost.Program_options throws, so only its one user is built with exceptions,
# and with RTTI even if MLIR has none.
add_library(bufsmith_command_line STATIC CommandLine.cpp)
target_link_libraries(bufsmith_command_line
  PUBLIC bufsmith_options PRIVATE Boost::program_options)
set_source_files_properties(CommandLine.cpp PROPERTIES COMPILE_OPTIONS -frtti)

bufsmith_library(tools
  SOURCES
    BufsmithMain.cpp
    CampaignInputs.cpp
    Commands.cpp
    ExitStatus.cpp
    Gate.cpp
    ParallelFiles.cpp
    Paths.cpp
    Session.cpp
    commands/Bench.cpp
    commands/Check.cpp
    commands/Corpus.cpp
    commands/Coverage.cpp
    commands/Fuzz.cpp
    commands/Generate.cpp
    commands/Merge.cpp
    commands/Reduce.cpp
    commands/Report.cpp
    commands/Run.cpp
    commands/Serve.cpp
    commands/Triage.cpp
    corpus/CauseRelation.cpp
    corpus/CheckAll.cpp
    corpus/CorpusAdd.cpp
    corpus/CorpusRun.cpp
    corpus/Expectation.cpp
    corpus/ExpectationComparison.cpp
    corpus/Export.cpp
    corpus/FindingReplay.cpp
    corpus/UpstreamLinks.cpp
  USES bufsmith_bench bufsmith_command_line)
target_compile_definitions(bufsmith_tools PRIVATE
  BUFSMITH_VERSION="${PROJECT_VERSION}")
# Relocating MLIR would take most of the start-up, and dirty pages that every
# fork then has to map.
target_link_options(bufsmith_tools INTERFACE -no-pie)
# GNU ld 2.40 turns a `push` from a newer assembler, such as conda-forge's, into
# a `call` when it relaxes it.
if(NOT CMAKE_EXE_LINKER_FLAGS MATCHES "-fuse-ld=lld")
  target_link_options(bufsmith_tools INTERFACE LINKER:--no-relax)
endif()
if(BUFSMITH_SANITIZE)
  target_sources(bufsmith_tools PRIVATE SanitizerHooks.cpp)
  target_link_options(bufsmith_tools INTERFACE LINKER:-u,bufsmithSanitizerHooks)
endif()

add_executable(bufsmith Main.cpp)
target_link_libraries(bufsmith PRIVATE bufsmith_tools)
# Plugins resolve MLIR's symbols against this executable.
set_target_properties(bufsmith PROPERTIES ENABLE_EXPORTS ON)
