# A library of its own, since it writes files and the rest of the engine must not depend on any format.
add_library(glimmer_batch STATIC
  batch.cpp compositing.cpp digest.cpp frame_files.cpp frame_renderer.cpp merge.cpp part.cpp range.cpp ranks.cpp
  shots.cpp steady_exposure.cpp still.cpp still_renderer.cpp video.cpp)
target_link_libraries(glimmer_batch PUBLIC glimmer_engine glimmer_io PRIVATE glimmer_options glimmer_platform fmt::fmt)
target_compile_definitions(glimmer_batch PRIVATE GLIMMER_VERSION="${PROJECT_VERSION}")
if(GLIMMER_LIBRARY)
  glimmer_make_shareable(glimmer_batch)
endif()
glimmer_join_sources(glimmer_batch)

# The program loads this from its own folder, and only under mpirun.
if(TARGET installed_mpi)
  add_library(glimmer_mpi MODULE mpi_communicator.cpp)
  target_link_libraries(glimmer_mpi PRIVATE glimmer_options installed_mpi)
  target_compile_definitions(glimmer_mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  set_target_properties(glimmer_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  add_dependencies(glimmer_batch glimmer_mpi)
endif()
