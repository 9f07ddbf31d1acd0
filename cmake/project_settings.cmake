# Settings shared by every target of the program, its tests and its benchmarks.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(ARGAND_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

find_package(CUDAToolkit 13.0 REQUIRED)
find_package(Threads REQUIRED)

# Every source file below the given folders of the current directory.
function(argand_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Parsing the standard headers is most of the build, so one precompiled set serves every target.
function(argand_precompile target)
  if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  elseif(target STREQUAL "argand_runtime")
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <filesystem> <format>
                              <functional> <map> <memory> <mutex> <set> <string> <thread> <vector>)
  else()
    target_precompile_headers(${target} REUSE_FROM argand_runtime)
  endif()
endfunction()
