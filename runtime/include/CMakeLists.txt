add_library(argand_complex INTERFACE)
add_library(argand::complex ALIAS argand_complex)
target_include_directories(argand_complex INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(argand_complex INTERFACE cxx_std_17)
