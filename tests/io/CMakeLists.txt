glimmer_add_tests(io
  SOURCES files_test.cpp gltf_test.cpp lights_test.cpp meshes_test.cpp npy_test.cpp pbrt_test.cpp
  LIBRARIES glimmer_io)
