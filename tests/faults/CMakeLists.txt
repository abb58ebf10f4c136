glimmer_add_tests(faults
  SOURCES locale_test.cpp odd_scenes_test.cpp options_test.cpp output_test.cpp preferences_test.cpp
          rendering_test.cpp
  LIBRARIES glimmer_viewer glimmer_io glimmer_integrator glimmer_program_support glimmer_render_support)

function(glimmer_add_cmake_test name script)
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name} ${ARGN}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endfunction()

glimmer_add_cmake_test(Build.ChoosesTheMachinesGpusOrElseTheCommonOnes architectures.cmake)
glimmer_add_cmake_test(Build.FindsAnNvccAndAHostCompilerThatWorkOrSaysWhatToInstall cuda_toolchain.cmake)
glimmer_add_cmake_test(Build.OnlyPlainDataReachesTheDevice plain_data.cmake -DCOMPILER=${CMAKE_CXX_COMPILER}
  "-DINCLUDES=$<JOIN:$<TARGET_PROPERTY:glimmer_device,INCLUDE_DIRECTORIES>,:>")
