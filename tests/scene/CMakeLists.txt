glimmer_add_tests(scene SOURCES scene_test.cpp LIBRARIES glimmer_scene)
glimmer_add_tests(timeline SOURCES timeline_test.cpp LIBRARIES glimmer_scene)
glimmer_add_tests(animation SOURCES animation_test.cpp LIBRARIES glimmer_scene)
