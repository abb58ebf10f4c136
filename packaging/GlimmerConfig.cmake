# find_package(Glimmer) gives the target Glimmer::Glimmer. Its own dependencies are private, so none is sought.
include("${CMAKE_CURRENT_LIST_DIR}/GlimmerTargets.cmake")
