add_subdirectory(support)

glimmer_add_tests(session
  SOURCES history_test.cpp player_test.cpp user_files_test.cpp
  LIBRARIES glimmer_viewer glimmer_io glimmer_program_support)

glimmer_add_tests(viewer
  SOURCES background_test.cpp controls_test.cpp device_faults_test.cpp export_test.cpp
          gizmo_test.cpp objects_test.cpp
          materials_test.cpp views_test.cpp
          options_test.cpp program_test.cpp project_test.cpp surveyed_test.cpp trace_test.cpp
  LIBRARIES glimmer_viewer glimmer_io glimmer_program_support glimmer_render_support)

glimmer_add_tests(lost_work
  SOURCES lost_work_test.cpp
  LIBRARIES glimmer_viewer glimmer_io glimmer_program_support)

add_library(failing_denoiser MODULE failing_denoiser.cpp)
add_dependencies(lost_work_tests failing_denoiser)
target_compile_definitions(lost_work_tests PRIVATE GLIMMER_FAILING_DENOISER="$<TARGET_FILE:failing_denoiser>")

glimmer_add_tests(doctor
  SOURCES doctor_test.cpp
  LIBRARIES glimmer_viewer glimmer_io glimmer_program_support glimmer_render_support)

glimmer_add_tests(export_grid SOURCES export_grid_test.cpp LIBRARIES glimmer_program_support ${TEEM_LIBRARY})

add_test(NAME Viewer.IncludesPointOneWay
  COMMAND ${CMAKE_COMMAND} -DVIEWER=${PROJECT_SOURCE_DIR}/viewer
          "-DFOLDERS=$<TARGET_PROPERTY:glimmer_viewer,GLIMMER_FOLDERS>"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/include_order.cmake)
