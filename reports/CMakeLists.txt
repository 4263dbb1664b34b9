add_subdirectory(templates)

bufsmith_library(reports
  SOURCES
    Descriptions.cpp
    Diagnostics.cpp
    HTML.cpp
    Issue.cpp
    JUnit.cpp
    Markup.cpp
    MinimalDriver.cpp
    Reproducer.cpp
    StockTools.cpp
    Terminal.cpp
    store/CampaignDirectory.cpp
    store/CoverageRecord.cpp
    store/Merge.cpp
    store/Records.cpp
    store/TestedConfiguration.cpp
  USES bufsmith_templates bufsmith_triage)
set_source_files_properties(store/TestedConfiguration.cpp PROPERTIES
  COMPILE_DEFINITIONS BUFSMITH_VERSION="${PROJECT_VERSION}")
