bufsmith_library(generators
  SOURCES
    Variants.cpp
  USES bufsmith_interpreter)
