# Embeds the templates and Chart.js, so that the program needs no data files.

find_file(BUFSMITH_CHART_JS chart.min.js
  PATHS /usr/share/javascript/chart.js
  DOC "Chart.js 3 as one file, for the plots of the HTML report")

function(embed variable path)
  file(READ "${path}" text)
  set(${variable} "${text}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
endfunction()

foreach(name issue.md junit.xml page.css page.html page.js)
  embed(${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
endforeach()
if(BUFSMITH_CHART_JS)
  embed(chart.js "${BUFSMITH_CHART_JS}")
else()
  message(STATUS "No Chart.js (BUFSMITH_CHART_JS): reports will have no plots")
endif()

configure_file(Embedded.cpp.in Embedded.cpp @ONLY)
add_library(bufsmith_templates STATIC ${CMAKE_CURRENT_BINARY_DIR}/Embedded.cpp)
target_link_libraries(bufsmith_templates PRIVATE bufsmith_options)
