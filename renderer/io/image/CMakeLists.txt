target_sources(glimmer_io PRIVATE
  avif.cpp dds.cpp exif.cpp exr.cpp jpeg.cpp ktx2.cpp pfm.cpp png.cpp primaries.cpp radiance_hdr.cpp read_image.cpp
  stb.cpp texels.cpp tiff.cpp webp.cpp write_image.cpp
  blocks/bc7.cpp blocks/blocks.cpp blocks/etc1s.cpp blocks/huffman.cpp blocks/plain_texels.cpp blocks/s3tc.cpp
  blocks/uastc.cpp)
target_link_libraries(glimmer_io PRIVATE
  JPEG::JPEG OpenEXR::OpenEXR PkgConfig::avif PkgConfig::exif PkgConfig::webp PkgConfig::zstd PNG::PNG stb
  TIFF::TIFF)
