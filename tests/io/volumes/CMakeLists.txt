# The formats' own libraries write files for these tests, and say what is in them.
find_library(OPENVDB_LIBRARY openvdb REQUIRED)

add_library(glimmer_vdb_oracles STATIC nanovdb_oracle.cpp openvdb_oracle.cpp)
target_link_libraries(glimmer_vdb_oracles
  PRIVATE glimmer_options ${OPENVDB_LIBRARY} OpenEXR::OpenEXR PkgConfig::blosc TBB::tbb ZLIB::ZLIB)
target_compile_options(glimmer_vdb_oracles PRIVATE
  -O0 # Their templates are slow to optimise.
  -fno-sanitize=all) # NanoVDB's own writer converts NaN to an integer.

glimmer_add_tests(volume_files
  SOURCES half_grid_test.cpp mitsuba_vol_test.cpp nrrd_test.cpp pbrt_media_test.cpp vdb_test.cpp
  LIBRARIES glimmer_io glimmer_vdb_oracles ${TEEM_LIBRARY})
