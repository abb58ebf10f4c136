glimmer_add_tests(engine
  SOURCES analytic_test.cpp edit_test.cpp lights_test.cpp live_renderer_test.cpp material_test.cpp
          denoiser_test.cpp gpu_arrays_test.cpp live_faults_test.cpp memory_test.cpp
          picture_test.cpp reference_test.cpp transport_test.cpp waves_test.cpp
          adaptive_test.cpp caustics_test.cpp conditioning_test.cpp guiding_test.cpp panes_test.cpp visibility_test.cpp
          motion_vectors_test.cpp moving_picture_test.cpp ray_cones_test.cpp look_test.cpp staging_test.cpp
          motion/blur_test.cpp motion/deformation_test.cpp motion/editing_test.cpp motion/sweep_test.cpp
  LIBRARIES glimmer_render_support glimmer_io glimmer_integrator)
