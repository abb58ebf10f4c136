# io_sources([BULK ...] [BOOKKEEPING ...]) adds the current folder's files to the layer. Bookkeeping runs once
# for each file, material or node, so optimising it hard would only slow the build.
function(io_sources)
  cmake_parse_arguments(PARSE_ARGV 0 io "" "" "BULK;BOOKKEEPING")
  target_sources(glimmer_io PRIVATE ${io_BULK} ${io_BOOKKEEPING})
  set_source_files_properties(${io_BULK} TARGET_DIRECTORY glimmer_io PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
endfunction()

glimmer_add_layer(io PUBLIC glimmer_scene PRIVATE fmt::fmt TBB::tbb)
target_compile_options(glimmer_io PRIVATE $<$<CONFIG:Release>:-O1>)
glimmer_precompile(glimmer_io <fmt/core.h>)
io_sources(
  BULK text.cpp
  BOOKKEEPING atomic_write.cpp file_error.cpp load_scene.cpp paths.cpp read_file.cpp)

foreach(folder glimmer gltf image import npy obj pbrt ply stl)
  add_subdirectory(${folder})
endforeach()

foreach(sample showcase cornell-box spheres)
  string(REPLACE "-" "_" symbol ${sample})
  glimmer_embed(glimmer_io ${symbol} ${PROJECT_SOURCE_DIR}/assets/${sample}.glimmer)
endforeach()
