glimmer_add_tests(batch
  SOURCES digest_test.cpp frames_test.cpp merge_test.cpp ranks_test.cpp video_test.cpp
  LIBRARIES glimmer_viewer glimmer_io glimmer_program_support)
target_compile_definitions(batch_tests PRIVATE GLIMMER_MPIEXEC="$<$<TARGET_EXISTS:glimmer_mpi>:${MPIEXEC_EXECUTABLE}>")
