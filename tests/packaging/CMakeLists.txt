function(glimmer_add_shell_test name script)
  add_test(NAME Packaging.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  # The example must be compiled as the library was, since a sanitizer has to be in the program too.
  set(variables "CMAKE=${CMAKE_COMMAND}" "CPACK=${CMAKE_CPACK_COMMAND}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
      "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
  set_tests_properties(Packaging.${name} PROPERTIES ENVIRONMENT "${variables}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

glimmer_add_shell_test(TheManualPageNamesEveryCommandAndOption manual_test.sh
                       $<TARGET_FILE:glimmer> ${PROJECT_SOURCE_DIR}/packaging/glimmer.1)
glimmer_add_shell_test(AnInstallationWorksWhereverItIsMoved install_test.sh
                       ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} $<BOOL:${GLIMMER_LIBRARY}> $<TARGET_EXISTS:glimmer_mpi>)
glimmer_add_shell_test(TheDebNeedsNeitherMpiNorCuda deb_test.sh ${PROJECT_BINARY_DIR} $<BOOL:${GLIMMER_LIBRARY}>)
