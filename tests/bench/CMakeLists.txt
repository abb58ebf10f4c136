add_executable(glimmer_bench
  convergence.cpp edits.cpp frames.cpp lights.cpp main.cpp ray_sets.cpp rays.cpp report.cpp room.cpp scaling.cpp
  motion.cpp noise.cpp procedures.cpp scans.cpp stills.cpp voxels.cpp workloads.cpp)
target_link_libraries(glimmer_bench PRIVATE
  glimmer_options glimmer_integrator glimmer_io glimmer_render_support glimmer_embree_oracle
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(glimmer_bench PRIVATE -O1) # What it times is in the library.

find_package(Vulkan QUIET)
find_program(GLIMMER_GLSLANG glslangValidator)
if(NOT Vulkan_FOUND OR NOT GLIMMER_GLSLANG)
  message(STATUS "Glimmer: without Vulkan and glslang, the benchmark leaves out the driver's tracer")
  target_compile_definitions(glimmer_bench PRIVATE GLIMMER_HAS_VULKAN=0)
  glimmer_join_sources(glimmer_bench)
  return()
endif()

target_compile_definitions(glimmer_bench PRIVATE GLIMMER_HAS_VULKAN=1)
target_sources(glimmer_bench PRIVATE vulkan/context.cpp vulkan/pipeline.cpp vulkan/structure.cpp vulkan/tracer.cpp)
target_link_libraries(glimmer_bench PRIVATE Vulkan::Vulkan)
foreach(stage rgen rchit rmiss)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/vulkan/trace.${stage})
  add_custom_command(OUTPUT ${stage}.spv DEPENDS ${source}
                     COMMAND ${GLIMMER_GLSLANG} --quiet --target-env vulkan1.2 -o ${stage}.spv ${source})
  glimmer_embed(glimmer_bench trace_${stage} ${CMAKE_CURRENT_BINARY_DIR}/${stage}.spv)
endforeach()
glimmer_join_sources(glimmer_bench)
