glimmer_add_tests(io
  SOURCES corpus_test.cpp encodings_test.cpp files_test.cpp lights_test.cpp npy_test.cpp
  LIBRARIES glimmer_io)

foreach(folder glimmer gltf meshes pbrt volumes voxels)
  add_subdirectory(${folder})
endforeach()
