glimmer_add_tests(gltf SOURCES gltf_test.cpp LIBRARIES glimmer_io)
