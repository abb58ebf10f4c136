glimmer_add_layer(shading
  SOURCES bsdf/albedo_tables.cpp lights/environment_map.cpp lights/sky.cpp
          lights/daylight.cpp lights/light_tree_builder.cpp lights/studio.cpp media/cloud.cpp
  PUBLIC glimmer_device glimmer_geometry glimmer_scene)

# Baking the tables at build time keeps start-up short and gives both devices the very same values.
add_executable(bake_albedo_tables bsdf/bake_albedo_tables.cpp)
target_link_libraries(bake_albedo_tables PRIVATE glimmer_options glimmer_math)
target_include_directories(bake_albedo_tables PRIVATE ${PROJECT_BINARY_DIR}/include/glimmer_shading)
set_target_properties(bake_albedo_tables PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT albedo_tables.bin COMMAND bake_albedo_tables albedo_tables.bin
                   DEPENDS bake_albedo_tables)
glimmer_embed(glimmer_shading albedo_tables ${CMAKE_CURRENT_BINARY_DIR}/albedo_tables.bin)
