glimmer_add_layer(math
  SOURCES distribution.cpp
  PUBLIC glm::glm)
