io_sources(BULK obj.cpp parser.cpp BOOKKEEPING materials.cpp)
target_link_libraries(glimmer_io PRIVATE PkgConfig::tinyobjloader)
