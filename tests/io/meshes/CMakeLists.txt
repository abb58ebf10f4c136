glimmer_add_tests(meshes
  SOURCES cad_faces_test.cpp gzip_test.cpp mtl_exporters_test.cpp obj_oddities_test.cpp obj_test.cpp ply_test.cpp
          stl_test.cpp
  LIBRARIES glimmer_io glimmer_render_support ZLIB::ZLIB)
