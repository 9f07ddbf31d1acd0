find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# A GoogleTest program, with each of its tests known to CTest.
function(argand_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock ${arg_LIBRARIES})
  argand_unite_by_folder(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(editor)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(launcher)
add_subdirectory(library)

find_package(X11 REQUIRED)

add_library(argand_test_support STATIC support/harness.cpp)
target_include_directories(argand_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(argand_test_support PUBLIC argand_app GTest::gmock)
# Nothing here is timed, and GoogleTest's templates take long to optimise.
target_compile_options(argand_test_support PUBLIC -O0)
target_precompile_headers(argand_test_support PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <format>
                          <filesystem> <complex> <future> <random>)
add_dependencies(argand_test_support argand)

argand_sources(sources prelude base numbers source execute compile check session tools live workers
               render widgets state window cli)
# Xlib defines macros with names such as Complex and None.
set_source_files_properties(window/driver.cpp window/drop.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
argand_add_test(argand_tests SOURCES ${sources}
                LIBRARIES argand_test_support argand_ptx argand::complex X11::X11)
target_include_directories(argand_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})

if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  target_precompile_headers(argand_tests REUSE_FROM argand_test_support)
endif()

add_test(NAME Course.Verify COMMAND argand lesson verify)
# Without the user's own packs.
set_tests_properties(Course.Verify PROPERTIES TIMEOUT 900 PROCESSORS 2 ENVIRONMENT
                     "ARGAND_LESSONS=;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/no-packs")
# The command passes over an original whose compiler is missing, which would prove nothing here.
set_tests_properties(Course.Verify PROPERTIES FAIL_REGULAR_EXPRESSION "is not compared")
