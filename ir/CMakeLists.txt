bufsmith_library(ir
  SOURCES
    Coverage.cpp
    DefaultPipeline.cpp
    Definedness.cpp
    FirstErrorHandler.cpp
    Inputs.cpp
    LitScript.cpp
    PassProperties.cpp
    Pipeline.cpp
    RunLine.cpp
    Schedule.cpp
    ShellParser.cpp
    SizeConstraints.cpp
    SizeSolver.cpp
    TestCase.cpp
    TestCaseReader.cpp
  USES bufsmith_interpreter bufsmith_support MLIRBytecodeReader MLIRParser)
