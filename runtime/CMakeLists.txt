find_package(Boost CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_library(HDF5_LIBRARY hdf5 REQUIRED)
find_library(MATIO_LIBRARY matio REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
find_library(MPC_LIBRARY mpc REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)
find_library(SLEEF_LIBRARY sleefquad REQUIRED)
find_library(CLANG_LIBRARY libclang.so.13 REQUIRED)
find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_program(ARGAND_DISASSEMBLER nvdisasm HINTS ${CUDAToolkit_BIN_DIR} REQUIRED)
find_program(ARGAND_NVCC nvcc HINTS ${CUDAToolkit_BIN_DIR} REQUIRED)
find_path(ARGAND_FONT_DIR SourceCodePro-Regular.ttf PATHS ${CMAKE_PREFIX_PATH} ENV CONDA_PREFIX
          PATH_SUFFIXES fonts REQUIRED)
list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_include_dir)

argand_sources(sources base numbers source execute compile check session tools live)
add_library(argand_runtime STATIC ${sources})
target_include_directories(argand_runtime PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(argand_runtime PUBLIC Boost::headers Threads::Threads
                      PRIVATE Iconv::Iconv TBB::tbb tomlplusplus::tomlplusplus ${XXHASH_LIBRARY}
                      ${ZIP_LIBRARY})
# A worker starts for each edit, and must not load what only the window needs.
target_link_options(argand_runtime INTERFACE LINKER:--as-needed)
target_include_directories(argand_runtime SYSTEM PRIVATE ${cuda_include_dir})
argand_precompile(argand_runtime)
set(installation_defaults
    ARGAND_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ARGAND_FONT_DIR="${ARGAND_FONT_DIR}"
    ARGAND_CUDA_INCLUDE_DIR="${cuda_include_dir}" ARGAND_HOST_COMPILER="${CMAKE_CXX_COMPILER}"
    ARGAND_DISASSEMBLER="${ARGAND_DISASSEMBLER}" ARGAND_NVCC="${ARGAND_NVCC}")
set_source_files_properties(base/installation.cpp PROPERTIES
                            COMPILE_DEFINITIONS "${installation_defaults}")

argand_sources(sources workers/common)
add_library(argand_server STATIC ${sources})
target_link_libraries(argand_server PUBLIC argand_runtime)
argand_precompile(argand_server)

# FLINT is loaded when it is first needed, by the name that linking it would have recorded.
file(REAL_PATH ${FLINT_LIBRARY} flint_file)
string(REGEX MATCH "libflint\\.so(\\.[0-9]+)?" flint_name ${flint_file})
argand_sources(sources workers/arb)
add_library(argand_arb OBJECT ${sources})
target_compile_definitions(argand_arb PRIVATE ARGAND_FLINT_LIBRARY="${flint_name}"
                           MPFR_WANT_FLOAT128 mpfr_float128=__float128)
target_link_libraries(argand_arb PUBLIC argand_runtime ${MPC_LIBRARY} ${MPFR_LIBRARY}
                      ${CMAKE_DL_LIBS})

argand_sources(sources workers/ptx workers/shadow)
add_library(argand_ptx STATIC ${sources})
target_link_libraries(argand_ptx PUBLIC argand_runtime PRIVATE ${SLEEF_LIBRARY})
target_include_directories(argand_ptx SYSTEM PRIVATE ${cuda_include_dir})
# Each instruction must round as it says, and the compiler must not fuse it with another.
target_compile_options(argand_ptx PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
                       -fopenmp-simd)
set_source_files_properties(workers/shadow/numbers/sleef.cpp PROPERTIES COMPILE_OPTIONS -mavx512f
                            SKIP_UNITY_BUILD_INCLUSION ON)
argand_unite_by_folder(argand_ptx)

argand_sources(sources workers/cpu workers/gpu workers/host)
add_executable(argand-worker workers/main.cpp ${sources})
target_include_directories(argand-worker SYSTEM PRIVATE ${cuda_include_dir})
target_link_libraries(argand-worker PRIVATE argand_server argand_arb argand_ptx
                      ${SECCOMP_LIBRARY})
# Sketches call back into the worker for their multiple-precision arithmetic, and whole programs
# for their CUDA runtime.
foreach(prefix argand_ cuda __cuda cufft)
  target_link_options(argand-worker PRIVATE "LINKER:--export-dynamic-symbol=${prefix}*")
endforeach()
argand_precompile(argand-worker)
# Armadillo takes as long as all the rest of its folder, which is edited more often.
set_source_files_properties(workers/cpu/fourier.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Or every program would load libzip, and with it OpenSSL.
set_source_files_properties(base/zip_archive.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(argand-nvrtc workers/nvrtc/main.cpp)
target_link_libraries(argand-nvrtc PRIVATE argand_server CUDA::nvrtc)
argand_precompile(argand-nvrtc)

add_executable(argand-clang workers/clang/main.cpp)
target_link_libraries(argand-clang PRIVATE argand_runtime ${CLANG_LIBRARY})
argand_precompile(argand-clang)

argand_sources(sources workers/data)
add_executable(argand-data ${sources})
target_link_libraries(argand-data PRIVATE argand_runtime nlohmann_json::nlohmann_json
                      ${HDF5_LIBRARY} ${MATIO_LIBRARY})
argand_precompile(argand-data)
