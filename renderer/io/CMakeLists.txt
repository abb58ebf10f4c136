# These run once for each file, material or node, so optimising them hard would only slow the build.
set(bookkeeping
  atomic_write.cpp file_error.cpp load_scene.cpp paths.cpp read_file.cpp
  gltf/document.cpp gltf/gltf.cpp gltf/materials.cpp
  gltf/lights.cpp pbrt/lights.cpp
  image/exr.cpp image/stb.cpp image/write_image.cpp
  import/import.cpp import/parallel.cpp import/texture_set.cpp
  npy/array.cpp
  obj/materials.cpp
  pbrt/description.cpp pbrt/materials.cpp pbrt/options.cpp pbrt/pbrt.cpp pbrt/statement.cpp
  pbrt/textures.cpp pbrt/transforms.cpp)
set_source_files_properties(${bookkeeping} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)

glimmer_add_layer(io
  SOURCES
    ${bookkeeping} text.cpp
    gltf/accessor.cpp gltf/meshes.cpp
    image/radiance_hdr.cpp image/read_image.cpp
    import/triangulate.cpp
    npy/ray_files.cpp
    obj/obj.cpp obj/parser.cpp
    pbrt/parser.cpp pbrt/shapes.cpp
    ply/elements.cpp ply/ply.cpp
  PUBLIC glimmer_scene
  PRIVATE fmt::fmt glimmer_tinygltf OpenEXR::OpenEXR PkgConfig::stb PkgConfig::tinyobjloader TBB::tbb)
