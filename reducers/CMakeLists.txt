bufsmith_library(reducers
  SOURCES
    Boilerplate.cpp
    Candidate.cpp
    Cost.cpp
    Reducer.cpp
    SimpleOpBuilder.cpp
    rewrites/ControlFlow.cpp
    rewrites/Functions.cpp
    rewrites/Ops.cpp
    rewrites/Pipeline.cpp
    rewrites/Types.cpp
    rewrites/Values.cpp
    rewrites/Views.cpp
  USES bufsmith_oracles MLIRTransformUtils)
