glimmer_add_layer(math
  SOURCES decomposed.cpp distribution.cpp
  PUBLIC glm::glm)
