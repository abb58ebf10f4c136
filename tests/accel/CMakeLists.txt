glimmer_add_tests(accel
  SOURCES brute_force.cpp oracle_test.cpp robustness_test.cpp tree_test.cpp
  LIBRARIES glimmer_accel glimmer_render_support glimmer_embree_oracle)
target_compile_options(accel_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O2>) # Brute force takes most of their time.
