target_sources(glimmer_io PRIVATE
  back_to_back.cpp gzip.cpp import.cpp load_options.cpp parallel.cpp pattern.cpp pattern_baker.cpp
  point_cloud.cpp texture_set.cpp triangulate.cpp)
target_link_libraries(glimmer_io PRIVATE ZLIB::ZLIB)
