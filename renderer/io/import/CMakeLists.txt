target_sources(glimmer_io PRIVATE
  back_to_back.cpp byte_reader.cpp cutout.cpp decompress.cpp import.cpp load_options.cpp parallel.cpp pattern.cpp
  pattern_baker.cpp spectrum.cpp tangents.cpp texture_set.cpp triangulate.cpp tubes.cpp udim.cpp)
target_link_libraries(glimmer_io PRIVATE BZip2::BZip2 PkgConfig::blosc ZLIB::ZLIB)
target_compile_definitions(glimmer_io PRIVATE ZLIB_CONST)
