target_sources(glimmer_io PRIVATE
  las.cpp las_units.cpp point_cloud.cpp point_sizes.cpp splat.cpp splat_cloud.cpp spz.cpp xyz.cpp)
