glimmer_add_tests(scene
  SOURCES animation_test.cpp derived_test.cpp scene_test.cpp texturing_test.cpp timeline_test.cpp units_test.cpp
  LIBRARIES glimmer_scene)
