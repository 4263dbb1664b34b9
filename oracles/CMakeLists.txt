bufsmith_library(oracles
  SOURCES
    Baseline.cpp
    Blame.cpp
    CachingTarget.cpp
    Case.cpp
    CaseReader.cpp
    Copies.cpp
    Court.cpp
    Driver.cpp
    Harness.cpp
    Health.cpp
    Inputs.cpp
    Isolation.cpp
    Judge.cpp
    Native.cpp
    Patterns.cpp
    PermittedValues.cpp
    Probes.cpp
    RecordedFailure.cpp
    Signature.cpp
    Symptoms.cpp
    Verdict.cpp
  USES
    bufsmith_generators bufsmith_interpreter bufsmith_targets bufsmith_native
    MLIRBytecodeReader MLIRParser)
