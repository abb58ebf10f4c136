glimmer_add_layer(engine
  SOURCES gpu_image.cpp gpu_mesh.cpp gpu_poses.cpp grid_cells.cpp projection.cpp ray_tracer.cpp renderer.cpp
          score_projector.cpp
          device_scene/coincident_surfaces.cpp device_scene/conditioning.cpp device_scene/device_casters.cpp
          device_scene/device_geometries.cpp device_scene/device_instances.cpp device_scene/device_lights.cpp
          device_scene/device_materials.cpp device_scene/device_panes.cpp device_scene/device_past.cpp
          device_scene/device_edges.cpp device_scene/device_rig.cpp device_scene/device_scan.cpp
          device_scene/device_scene.cpp device_scene/instance_table.cpp device_scene/local_light_tables.cpp
          device_scene/placed_lights.cpp device_scene/primitive_weights.cpp device_scene/shutter_motion.cpp
          device_scene/solids_around.cpp device_scene/standing_bounds.cpp device_scene/device_textures.cpp
          device_scene/texture_budget.cpp device_scene/device_poses.cpp
          render/accumulator.cpp render/change_meter.cpp render/darkness.cpp render/frame_sequence.cpp
          render/enclosure.cpp render/image_pipeline.cpp render/picking.cpp render/view_renderer.cpp
          render/wave_planner.cpp
          live/fallback.cpp live/frame_pacer.cpp live/live_picture.cpp live/live_renderer.cpp live/mailbox.cpp
          live/worker.cpp
  CUDA_SOURCES device_scene/kernels.cu
  PUBLIC glimmer_film
  PRIVATE glimmer_integrator fmt::fmt)

add_subdirectory(batch)
