io_sources(
  BULK obj.cpp parser.cpp scanner.cpp smoothing.cpp
  BOOKKEEPING library.cpp materials.cpp)
target_link_libraries(glimmer_io PRIVATE PkgConfig::tinyobjloader)
