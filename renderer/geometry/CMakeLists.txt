glimmer_add_layer(geometry
  SOURCES instance.cpp
  PUBLIC glimmer_math)
