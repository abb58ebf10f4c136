glimmer_add_tests(gltf
  SOURCES compression_test.cpp corpus_test.cpp export_picture_test.cpp export_test.cpp features_test.cpp
          gltf_test.cpp point_export_test.cpp real_time_art_test.cpp
  LIBRARIES glimmer_io glimmer_render_support meshoptimizer::meshoptimizer ${DRACO_LIBRARY} PkgConfig::webp)
glimmer_add_tests(gltf_animation SOURCES animation_export_test.cpp animation_test.cpp tangents_test.cpp
  LIBRARIES glimmer_io)
