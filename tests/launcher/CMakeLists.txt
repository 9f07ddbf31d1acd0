# Each function named test_* in the script is a test of its own.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
file(STRINGS ${script} cases REGEX "^test_[a-z0-9_]+\\(\\) {$")
list(TRANSFORM cases REPLACE "^test_([a-z0-9_]+).*" "\\1")
foreach(case IN LISTS cases)
  add_test(NAME Launcher.${case} COMMAND bash ${script} ${case})
  set_tests_properties(Launcher.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 60)
endforeach()

add_test(NAME Lint.Layers COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh)
set_tests_properties(Lint.Layers PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 60)
