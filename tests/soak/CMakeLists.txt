glimmer_add_tests(soak
  SOURCES feature_scenes.cpp monkey.cpp soak_test.cpp tour_test.cpp
  LIBRARIES glimmer_desktop glimmer_io)
glimmer_embed(soak_tests skinned_seed ../fuzz/seeds/gltf_animation)
