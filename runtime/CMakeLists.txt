argand_sources(sources sketch)
add_library(argand_runtime STATIC ${sources})
target_include_directories(argand_runtime PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
