target_sources(glimmer_io PRIVATE
  catalog.cpp grids.cpp mitsuba_vol.cpp nanovdb.cpp nrrd.cpp nrrd_data.cpp nrrd_header.cpp openvdb.cpp
  sparse_field.cpp write_nrrd.cpp)
