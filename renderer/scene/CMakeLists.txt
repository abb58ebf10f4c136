glimmer_add_layer(scene
  SOURCES camera.cpp geometry.cpp material.cpp scene.cpp scene_builder.cpp
  PUBLIC glimmer_math)
