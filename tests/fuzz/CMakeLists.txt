add_library(glimmer_fuzz_harness STATIC harness.cpp)
target_link_libraries(glimmer_fuzz_harness PRIVATE glimmer_options glimmer_io glimmer_test_support)

if(GLIMMER_FUZZ)
  add_executable(glimmer_fuzz fuzzer.cpp)
  target_link_libraries(glimmer_fuzz PRIVATE glimmer_options glimmer_fuzz_harness)
  target_link_options(glimmer_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(glimmer_fuzz_entry OBJECT fuzzer.cpp) # Keeps it compiling, and within reach of the linter.
  target_link_libraries(glimmer_fuzz_entry PRIVATE glimmer_options)
endif()

glimmer_add_tests(mutation SOURCES mutation_test.cpp LIBRARIES glimmer_fuzz_harness glimmer_math)
target_compile_definitions(mutation_tests PRIVATE GLIMMER_SEEDS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
