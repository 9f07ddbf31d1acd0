find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# A GoogleTest program, with each of its tests known to CTest.
function(argand_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock ${arg_LIBRARIES})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(editor)
add_subdirectory(launcher)
add_subdirectory(library)
add_subdirectory(kernels)
