# All of the program but main(), so that tests can link it.
add_library(glimmer_viewer STATIC
  app/autosave.cpp app/jobs.cpp app/preferences.cpp app/screenshot.cpp app/session.cpp app/session_opening.cpp
  app/session_rendering.cpp
  app/session_saving.cpp app/still.cpp app/tasks.cpp app/viewer.cpp app/viewer_services.cpp app/viewport.cpp
  cli/command_line.cpp cli/export_command.cpp cli/info_command.cpp cli/load_options.cpp cli/options.cpp
  cli/overrides.cpp cli/progress.cpp cli/render_command.cpp cli/report.cpp cli/scene_source.cpp
  cli/trace_command.cpp cli/values.cpp cli/view_command.cpp
  cli/export_grid.cpp cli/merge_command.cpp cli/playback_options.cpp cli/project_command.cpp cli/render_request.cpp
  controls/camera_motion.cpp controls/navigation.cpp controls/views.cpp
  display/gl.cpp display/picture.cpp display/transfer.cpp
  editor/action.cpp editor/history.cpp editor/selection.cpp editor/toolbox.cpp
  gui/gui.cpp gui/gui_image.cpp gui/gui_renderer.cpp gui/theme.cpp gui/widgets.cpp
  looks/bookmarks.cpp looks/heat_map.cpp looks/material_edits.cpp looks/presets.cpp looks/ramp_edits.cpp
  looks/thumbnail.cpp
  motion/path_edits.cpp motion/player.cpp motion/thinning.cpp
  objects/additions.cpp objects/gizmo_drag.cpp objects/gizmo_handles.cpp objects/object_edits.cpp
  objects/outliner_rows.cpp objects/pose.cpp
  panels/backdrop_panel.cpp panels/camera_panel.cpp panels/dialogs.cpp panels/environment_panel.cpp
  panels/file_browser.cpp panels/key_list.cpp panels/lights_panel.cpp panels/material_form.cpp
  panels/materials_panel.cpp panels/menu_bar.cpp panels/notices.cpp panels/objects_panel.cpp
  panels/outliner.cpp panels/render_panel.cpp panels/side_bar.cpp panels/status_bar.cpp
  panels/pose_fields.cpp panels/ramp_field.cpp panels/texture_slots.cpp panels/timeline_choices.cpp
  panels/timeline_ruler.cpp panels/timeline_strip.cpp
  reel/digest.cpp reel/frame_files.cpp reel/frame_renderer.cpp reel/merge.cpp reel/part.cpp reel/range.cpp
  reel/reel.cpp reel/steady_exposure.cpp reel/teamwork.cpp reel/video.cpp
  system/child_process.cpp
  system/console.cpp system/desktop_dialog.cpp system/file_watcher.cpp system/interrupt.cpp system/trial.cpp
  tools/camera_commands.cpp tools/camera_tools.cpp tools/compare_tool.cpp tools/floor_follower.cpp
  tools/gizmo_tool.cpp tools/heat_map_tool.cpp tools/light_markers.cpp tools/material_tools.cpp
  tools/object_tools.cpp tools/timeline_actions.cpp tools/timeline_tool.cpp
  window/gpu_offload.cpp window/window.cpp)
if(GLIMMER_HAS_CUDA)
  target_sources(glimmer_viewer PRIVATE display/interop_transfer.cpp display/pinned_transfer.cpp)
endif()

target_link_libraries(glimmer_viewer
  PUBLIC glimmer_device glimmer_engine glimmer_scene glfw
  PRIVATE glimmer_options glimmer_io glad PkgConfig::imgui CLI11::CLI11 fmt::fmt
          nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(glimmer_viewer
  PUBLIC GLFW_INCLUDE_NONE
  PRIVATE GLIMMER_VERSION="${PROJECT_VERSION}" GLIMMER_HAS_FONT=$<BOOL:${GLIMMER_FONT}>)
glimmer_expose_headers(glimmer_viewer viewer)

# No time is spent in this code, so optimising it hard would only slow the build.
target_compile_options(glimmer_viewer PRIVATE $<$<CONFIG:Release>:-Og>)
# At that level GCC 12 wrongly reports std::stop_source's own constructor here.
set_property(SOURCE tools/heat_map_tool.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
glimmer_join_folders(glimmer_viewer)

foreach(shader picture.vert picture.frag gui.vert gui.frag)
  string(REPLACE "." "_" symbol ${shader})
  glimmer_embed(glimmer_viewer ${symbol} ${PROJECT_SOURCE_DIR}/shaders/${shader})
endforeach()
if(GLIMMER_FONT)
  glimmer_embed(glimmer_viewer gui_font ${GLIMMER_FONT})
endif()

add_executable(glimmer main.cpp)
target_link_libraries(glimmer PRIVATE glimmer_options glimmer_viewer)

# The program loads this from its own folder, and only under mpirun.
if(TARGET MPI::MPI_C)
  add_library(glimmer_mpi MODULE reel/mpi_crew.cpp)
  target_link_libraries(glimmer_mpi PRIVATE glimmer_options MPI::MPI_C)
  target_compile_definitions(glimmer_mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  set_target_properties(glimmer_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:glimmer>)
  add_dependencies(glimmer glimmer_mpi)
endif()
