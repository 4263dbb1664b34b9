# `cmake --install`, the CMake package, and the Debian package.

include(CMakePackageConfigHelpers)

install(TARGETS bufsmith)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(DIRECTORY corpus DESTINATION ${CMAKE_INSTALL_DATADIR}/bufsmith
  FILES_MATCHING PATTERN *.mlir PATTERN __pycache__ EXCLUDE)

# Debian 12's libstdc++ lacks symbols that the programs require. Linking it
# statically would give libLLVM and plugins a second copy in the same process.
foreach(soname libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${soname}
    OUTPUT_VARIABLE library_path OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${library_path} library_path)
  install(FILES ${library_path} DESTINATION ${runtime_directory} RENAME ${soname})
endforeach()

# What a project needs to embed us. bufsmith_library installs the other parts.
install(TARGETS bufsmith_command_line bufsmith_options bufsmith_templates
  EXPORT bufsmith DESTINATION ${CMAKE_INSTALL_LIBDIR}/bufsmith)
install(DIRECTORY generators interpreter ir support
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bufsmith FILES_MATCHING PATTERN *.h
  PATTERN ops EXCLUDE)
install(FILES tools/BufsmithMain.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bufsmith/tools)
set_target_properties(bufsmith_tools PROPERTIES EXPORT_NAME main)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/bufsmith)
install(EXPORT bufsmith NAMESPACE bufsmith:: FILE bufsmithTargets.cmake
  DESTINATION ${package_dir})
configure_file(cmake/bufsmithConfig.cmake.in package/bufsmithConfig.cmake @ONLY)
write_basic_package_version_file(package/bufsmithConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The bufsmith project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "fuzzer and differential tester for MLIR bufferization")
set(CPACK_PACKAGE_DESCRIPTION
"bufsmith generates tensor programs, bufferizes them, and compares results,
memory safety and allocation counts in a reference interpreter.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Native runs load a library from it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libmlir-22)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "afl++, mlir-22-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libboost-program-options-dev, libmlir-22-dev, llvm-22-dev")
# Crashes are named from the program's own symbols.
set(CPACK_STRIP_FILES OFF)
include(CPack)
