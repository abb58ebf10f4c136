glimmer_add_tests(glimmer_file
  SOURCES editing_test.cpp errors_test.cpp motion_test.cpp reading_test.cpp saving.cpp
  LIBRARIES glimmer_io)
target_compile_definitions(glimmer_file_tests PRIVATE GLIMMER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
