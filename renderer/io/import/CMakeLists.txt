io_sources(
  BULK back_to_back.cpp pattern.cpp pattern_baker.cpp point_cloud.cpp triangulate.cpp
  BOOKKEEPING gzip.cpp import.cpp load_options.cpp parallel.cpp texture_set.cpp)
target_link_libraries(glimmer_io PRIVATE ZLIB::ZLIB)
