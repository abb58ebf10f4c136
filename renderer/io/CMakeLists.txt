glimmer_add_layer(io
  SOURCES
    atomic_write.cpp file_error.cpp load_scene.cpp paths.cpp read_file.cpp text.cpp
    image/exr.cpp image/radiance_hdr.cpp image/read_image.cpp image/stb.cpp image/write_image.cpp
    import/import.cpp import/parallel.cpp import/texture_set.cpp import/triangulate.cpp
    pbrt/description.cpp pbrt/materials.cpp pbrt/options.cpp pbrt/parser.cpp pbrt/pbrt.cpp pbrt/shapes.cpp
    pbrt/statement.cpp pbrt/textures.cpp pbrt/transforms.cpp
    ply/elements.cpp ply/ply.cpp
  PUBLIC glimmer_scene
  PRIVATE fmt::fmt OpenEXR::OpenEXR PkgConfig::stb TBB::tbb)
