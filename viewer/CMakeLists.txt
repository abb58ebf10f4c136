# All of the program but main(), so that tests can link it.
add_library(glimmer_viewer STATIC)

function(glimmer_viewer_folder folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE sources)
  target_sources(glimmer_viewer PRIVATE ${sources})
  set_property(TARGET glimmer_viewer APPEND PROPERTY GLIMMER_FOLDERS ${folder})
endfunction()

# A folder may include only those above it here, which tests/viewer/include_order.cmake checks.
glimmer_viewer_folder(system
  console.cpp jobs.cpp progress.cpp tasks.cpp typed_path.cpp)

glimmer_viewer_folder(display
  gl.cpp picture.cpp transfer.cpp)
if(GLIMMER_HAS_CUDA)
  target_sources(glimmer_viewer PRIVATE display/interop_transfer.cpp display/pinned_transfer.cpp)
endif()

glimmer_viewer_folder(window
  gpu_offload.cpp window.cpp)

glimmer_viewer_folder(controls
  camera_motion.cpp navigation.cpp views.cpp)

glimmer_viewer_folder(gui
  fields.cpp file_browser.cpp gui.cpp gui_renderer.cpp icons.cpp question_dialog.cpp theme.cpp
  widget_report.cpp widgets.cpp)

glimmer_viewer_folder(objects
  additions.cpp arranging.cpp gizmo.cpp markings.cpp object_edits.cpp outliner_rows.cpp pose.cpp resting.cpp)

glimmer_viewer_folder(materials
  heat_map.cpp material_edits.cpp presets.cpp preview_scenes.cpp texture_edits.cpp thumbnail.cpp variants.cpp)

glimmer_viewer_folder(motion
  camera_edits.cpp player.cpp simplify_path.cpp)

glimmer_viewer_folder(editor
  action.cpp background_work.cpp dialogs.cpp history.cpp notifications.cpp previews.cpp selection.cpp
  step_names.cpp toolbox.cpp viewport.cpp)

glimmer_viewer_folder(tools
  camera_commands.cpp camera_tools.cpp compare_tool.cpp floor_follower.cpp gizmo_tool.cpp heat_map_tool.cpp
  adding_tools.cpp light_markers.cpp material_tools.cpp measure_tool.cpp object_tools.cpp region_tool.cpp
  environment_commands.cpp selection_tool.cpp timeline_actions.cpp timeline_tool.cpp)

glimmer_viewer_folder(panels
  backdrop_panel.cpp camera_panel.cpp environment_panel.cpp finished_renders.cpp key_list.cpp library_panel.cpp
  light_fields.cpp lights_panel.cpp shape_fields.cpp texture_fields.cpp toolbar.cpp variant_fields.cpp welcome.cpp
  material_form.cpp materials_panel.cpp menu_bar.cpp node_fields.cpp notices.cpp objects_panel.cpp outliner.cpp
  ramp_field.cpp render_panel.cpp side_bar.cpp status_bar.cpp texture_slots.cpp timeline_options.cpp
  timeline_panel.cpp timeline_ruler.cpp)

glimmer_viewer_folder(app
  autosave.cpp autosaver.cpp device_monitor.cpp document_files.cpp exporter.cpp file_locator.cpp help.cpp loader.cpp
  open_document.cpp opener.cpp preferences.cpp reloader.cpp render_jobs.cpp saver.cpp screenshot.cpp session.cpp
  spare_memory.cpp viewer.cpp window_layout.cpp)

glimmer_viewer_folder(doctor
  diagnosis.cpp examine.cpp)
include(doctor/BuildFacts.cmake)
glimmer_add_build_facts(glimmer_viewer)

glimmer_viewer_folder(cli
  bench_command.cpp command_line.cpp doctor_command.cpp export_command.cpp info_command.cpp
  merge_command.cpp options.cpp overrides.cpp playback_options.cpp project_command.cpp render_command.cpp
  render_request.cpp report.cpp scene_source.cpp trace_command.cpp values.cpp view_command.cpp)

target_link_libraries(glimmer_viewer
  PUBLIC glimmer_batch glimmer_device glimmer_engine glimmer_platform glimmer_scene glfw
  PRIVATE glimmer_options glimmer_io glad imgui::imgui CLI11::CLI11 fmt::fmt Threads::Threads)
target_compile_definitions(glimmer_viewer
  PUBLIC GLFW_INCLUDE_NONE
  PRIVATE GLIMMER_VERSION="${PROJECT_VERSION}" GLIMMER_HAS_FONT=$<BOOL:${GLIMMER_FONT}>)
glimmer_expose_headers(glimmer_viewer viewer)

# No time is spent in this code, so optimising it hard would only slow the build.
target_compile_options(glimmer_viewer PRIVATE $<IF:$<CONFIG:Debug>,-O0,-Og>)
# At that level GCC 12 wrongly reports std::stop_source's own constructor here.
set_property(SOURCE tools/heat_map_tool.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
glimmer_join_sources(glimmer_viewer)

foreach(shader picture.vert picture.frag gui.vert gui.frag)
  string(REPLACE "." "_" symbol ${shader})
  glimmer_embed(glimmer_viewer ${symbol} ${PROJECT_SOURCE_DIR}/shaders/${shader})
endforeach()
if(GLIMMER_FONT)
  glimmer_embed(glimmer_viewer gui_font ${GLIMMER_FONT})
endif()
foreach(sample showcase cornell-box spheres island cloud pool)
  string(REPLACE "-" "_" symbol ${sample})
  glimmer_embed(glimmer_viewer ${symbol}_picture ${PROJECT_SOURCE_DIR}/assets/pictures/${sample}.jpg)
endforeach()

add_executable(glimmer main.cpp)
target_link_libraries(glimmer PRIVATE glimmer_options glimmer_viewer)
