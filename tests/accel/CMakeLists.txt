glimmer_add_tests(accel
  SOURCES brute_force.cpp oracle_test.cpp robustness_test.cpp tree_test.cpp
  LIBRARIES glimmer_accel glimmer_render_support glimmer_embree_oracle)
