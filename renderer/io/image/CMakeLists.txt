target_sources(glimmer_io PRIVATE
  exr.cpp notes.cpp pfm.cpp radiance_hdr.cpp read_image.cpp stb.cpp texels.cpp webp.cpp write_image.cpp)
target_link_libraries(glimmer_io PRIVATE OpenEXR::OpenEXR PkgConfig::stb PkgConfig::webp)
