glimmer_add_layer(engine
  SOURCES device_geometry.cpp device_lights.cpp device_rig.cpp device_scene.cpp device_scene_motion.cpp
          grid_cells.cpp instance_table.cpp live_picture.cpp live_renderer.cpp
          local_light_tables.cpp lowest_point.cpp placed_lights.cpp primitive_weights.cpp projection.cpp
          negative.cpp ray_tracer.cpp renderer.cpp score_projector.cpp shutter_motion.cpp wave_planner.cpp
  CUDA_SOURCES kernels.cu
  PUBLIC glimmer_device glimmer_scene
  PRIVATE glimmer_integrator)
