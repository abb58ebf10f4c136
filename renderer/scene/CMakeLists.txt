glimmer_add_layer(scene
  SOURCES camera.cpp changes.cpp geometry.cpp material.cpp mesh_shapes.cpp scene.cpp scene_builder.cpp
          cells.cpp grid.cpp light.cpp material_fields.cpp metering.cpp
          hierarchy.cpp recipes.cpp scan.cpp scores.cpp subject.cpp subtrees.cpp voxel_tree.cpp
          animation.cpp clips.cpp curves.cpp posed_mesh.cpp poses.cpp property_animation.cpp rig.cpp
          camera_flight.cpp timeline.cpp mesh_edits.cpp mesh_queries.cpp origin.cpp shells.cpp
          blur_map.cpp color_temperature.cpp sharp_edges.cpp staging.cpp sun_position.cpp texturing/procedures.cpp
          derived/caps.cpp derived/clipping.cpp derived/derivation.cpp derived/derived_geometry.cpp
          derived/facets.cpp derived/labels.cpp derived/point_styles.cpp derived/sections.cpp
  PUBLIC glimmer_math)
