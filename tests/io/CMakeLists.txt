set(GLIMMER_TEST_LABEL reader)
add_custom_target(reader_tests)

glimmer_add_tests(io
  SOURCES corpus_test.cpp encodings_test.cpp files_test.cpp image_formats_test.cpp lights_test.cpp
          json_test.cpp npy_test.cpp paths_test.cpp
  LIBRARIES glimmer_io OpenEXR::OpenEXR PkgConfig::stb ZLIB::ZLIB)

foreach(folder glimmer gltf meshes pbrt volumes voxels)
  add_subdirectory(${folder})
endforeach()
