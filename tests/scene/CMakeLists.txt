glimmer_add_tests(scene SOURCES scene_test.cpp LIBRARIES glimmer_scene)
