glimmer_add_tests(meshes SOURCES meshes_test.cpp LIBRARIES glimmer_io)
