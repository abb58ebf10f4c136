find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

foreach(suite IN ITEMS Manual PlantedMistakes)
  add_test(NAME Docs.${suite} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py ${suite})
  set_tests_properties(Docs.${suite} PROPERTIES ENVIRONMENT GLIMMER_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600)
endforeach()
