# The formats' own libraries write files for these tests, and say what is in them.
find_library(OCTOMAP_LIBRARY octomap REQUIRED)
find_library(OCTOMATH_LIBRARY octomath REQUIRED)
find_library(OPENVDB_LIBRARY openvdb REQUIRED)

add_library(glimmer_vdb_oracles STATIC volumes/nanovdb_oracle.cpp volumes/openvdb_oracle.cpp)
target_link_libraries(glimmer_vdb_oracles
  PRIVATE glimmer_options ${OPENVDB_LIBRARY} OpenEXR::OpenEXR PkgConfig::blosc TBB::tbb ZLIB::ZLIB)
target_compile_options(glimmer_vdb_oracles PRIVATE
  -O0 # Their templates are slow to optimise.
  -fno-sanitize=all) # NanoVDB's own writer converts NaN to an integer.

glimmer_add_tests(reader LABEL reader
  SOURCES corpus_test.cpp encodings_test.cpp files_test.cpp image_formats_test.cpp json_test.cpp lights_test.cpp
          npy_test.cpp paths_test.cpp texture_formats_test.cpp
          glimmer/editing_test.cpp glimmer/errors_test.cpp glimmer/motion_test.cpp glimmer/moved_files_test.cpp
          glimmer/looks_test.cpp gltf/bake_test.cpp
          glimmer/namesakes_test.cpp glimmer/passing_on_test.cpp glimmer/reading_test.cpp glimmer/saving.cpp
          gltf/animation_export_test.cpp gltf/animation_test.cpp gltf/compression_test.cpp gltf/corpus_test.cpp
          gltf/export_picture_test.cpp gltf/export_test.cpp gltf/features_test.cpp gltf/gltf_test.cpp
          gltf/point_export_test.cpp gltf/pointer_test.cpp gltf/real_time_art_test.cpp gltf/tangents_test.cpp
          meshes/cad_faces_test.cpp meshes/gzip_test.cpp meshes/mtl_exporters_test.cpp meshes/obj_oddities_test.cpp
          meshes/obj_test.cpp meshes/ply_test.cpp meshes/stl_test.cpp
          pbrt/appearance_test.cpp pbrt/motion_test.cpp pbrt/pbrt_test.cpp pbrt/shapes_test.cpp
          scans/point_files_test.cpp scans/splat_files_test.cpp
          volumes/half_grid_test.cpp volumes/mitsuba_vol_test.cpp volumes/nrrd_test.cpp volumes/pbrt_media_test.cpp
          volumes/vdb_test.cpp
          voxels/octomap_test.cpp voxels/vox_test.cpp
  LIBRARIES glimmer_io glimmer_platform glimmer_render_support glimmer_vdb_oracles fmt::fmt meshoptimizer::meshoptimizer
            OpenEXR::OpenEXR PkgConfig::avif stb PkgConfig::webp PkgConfig::zstd TIFF::TIFF ZLIB::ZLIB
            ${DRACO_LIBRARY} ${OCTOMAP_LIBRARY} ${OCTOMATH_LIBRARY} ${TEEM_LIBRARY})
target_compile_definitions(reader_tests PRIVATE GLIMMER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

glimmer_add_tests(many_imports LABEL reader SOURCES glimmer/scaling_test.cpp LIBRARIES glimmer_io fmt::fmt)
