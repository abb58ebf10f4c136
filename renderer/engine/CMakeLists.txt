glimmer_add_layer(engine
  SOURCES device_geometry.cpp device_lights.cpp device_rig.cpp device_scene.cpp device_scene_motion.cpp
          fallback.cpp grid_cells.cpp instance_table.cpp live_mailbox.cpp live_picture.cpp live_renderer.cpp
          live_worker.cpp local_light_tables.cpp standing_bounds.cpp material_changes.cpp negative.cpp
          placed_lights.cpp primitive_weights.cpp projection.cpp ray_tracer.cpp renderer.cpp
          renderer_pictures.cpp renderer_state.cpp score_projector.cpp shutter_motion.cpp wave_planner.cpp
          coincident_surfaces.cpp conditioning.cpp darkness.cpp solids_around.cpp
  CUDA_SOURCES kernels.cu
  PUBLIC glimmer_device glimmer_scene
  PRIVATE glimmer_integrator)
