add_subdirectory(support)

glimmer_add_tests(viewer
  SOURCES arranging_test.cpp
          background_test.cpp controls_test.cpp device_faults_test.cpp doctor_test.cpp export_grid_test.cpp
          export_test.cpp gizmo_test.cpp history_test.cpp lost_work_test.cpp materials_test.cpp objects_test.cpp
          options_test.cpp player_test.cpp program_test.cpp project_test.cpp surveyed_test.cpp trace_test.cpp
          user_files_test.cpp views_test.cpp
  LIBRARIES glimmer_viewer glimmer_io glimmer_program_support glimmer_render_support ${TEEM_LIBRARY})

add_library(failing_denoiser MODULE failing_denoiser.cpp)
add_dependencies(viewer_tests failing_denoiser)
target_compile_definitions(viewer_tests PRIVATE GLIMMER_FAILING_DENOISER="$<TARGET_FILE:failing_denoiser>")

add_test(NAME Viewer.IncludesPointOneWay
  COMMAND ${CMAKE_COMMAND} -DVIEWER=${PROJECT_SOURCE_DIR}/viewer
          "-DFOLDERS=$<TARGET_PROPERTY:glimmer_viewer,GLIMMER_FOLDERS>"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/include_order.cmake)
