glimmer_add_tests(scene SOURCES animation_test.cpp scene_test.cpp timeline_test.cpp LIBRARIES glimmer_scene)
