target_sources(glimmer_io PRIVATE
  exif.cpp exr.cpp jpeg.cpp pfm.cpp png.cpp primaries.cpp radiance_hdr.cpp read_image.cpp stb.cpp texels.cpp
  webp.cpp write_image.cpp)
target_link_libraries(glimmer_io PRIVATE
  JPEG::JPEG OpenEXR::OpenEXR PkgConfig::exif PkgConfig::stb PkgConfig::webp PNG::PNG)
