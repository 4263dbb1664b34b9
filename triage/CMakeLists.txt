bufsmith_library(triage
  SOURCES
    CauseMatcher.cpp
    Finding.cpp
    FreshProcessRunner.cpp
    KnownIssues.cpp
    Normalizer.cpp
    RecordedFailure.cpp
    Triage.cpp
    causes/CauseAnalysis.cpp
    causes/ForcedCopies.cpp
    causes/RewriteBisection.cpp
    causes/RootCause.cpp
    causes/Trigger.cpp
  USES bufsmith_reducers)
