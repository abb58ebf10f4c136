target_sources(glimmer_io PRIVATE
  library.cpp materials.cpp obj.cpp parser.cpp scanner.cpp smoothing.cpp)
target_link_libraries(glimmer_io PRIVATE PkgConfig::tinyobjloader)
