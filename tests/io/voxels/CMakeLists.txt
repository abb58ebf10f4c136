find_library(OCTOMAP_LIBRARY octomap REQUIRED)
find_library(OCTOMATH_LIBRARY octomath REQUIRED)
glimmer_add_tests(voxel_files
  SOURCES octomap_test.cpp vox_test.cpp
  LIBRARIES glimmer_io ${OCTOMAP_LIBRARY} ${OCTOMATH_LIBRARY})
