glimmer_add_tests(glimmer_file
  SOURCES editing_test.cpp errors_test.cpp motion_test.cpp moved_files_test.cpp namesakes_test.cpp
          passing_on_test.cpp reading_test.cpp saving.cpp
  LIBRARIES glimmer_io fmt::fmt)
target_compile_definitions(glimmer_file_tests PRIVATE GLIMMER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

glimmer_add_tests(many_imports SOURCES scaling_test.cpp LIBRARIES glimmer_io fmt::fmt)
