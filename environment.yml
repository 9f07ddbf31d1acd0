# Everything needed to build, run and test Argand. The launcher installs it into .env/.
name: argand
channels:
  - conda-forge
  - nodefaults
dependencies:
  # CUDA. The driver is not here: it is loaded at run time.
  - cuda-version=13.0
  - cuda-nvrtc-dev
  - cuda-cudart-dev
  - cuda-driver-dev
  - cuda-cccl
  - cuda-nvcc
  - cuda-nvdisasm
  - cuda-profiler-api
  - libcufft-dev
  - libcurand-dev
  # Compilers, also used at run time to build sketches for the CPU.
  - gxx=14
  - gfortran=14
  # It reads the signatures of C and C++ originals.
  - libclang13=22
  - cmake=4
  - ninja=1.13
  # Window. imgui's CMake file asks for the Vulkan headers.
  - imgui=1.92.3
  - implot=0.17
  - glfw=3
  - libgl-devel=1.7
  - libvulkan-headers=1.4
  - glm=1.0
  - fonts-conda-forge=1
  # Formats
  - tomlplusplus=3.3
  - nlohmann_json=3.12
  - cli11=2
  - cmark-gfm=0.29
  - libpng=1.6
  - libwebp-base=1
  - zlib=1.3
  - xxhash=0.8
  - libiconv=1
  - libzip=1
  - libmatio=1.5
  - hdf5=1.14
  # Truth
  - mpc=1
  - libflint=3
  - sleef=3
  # Workers
  - tbb-devel=2022
  - libboost-devel=1
  - libseccomp=2
  # Only its headers, for the FFT on the CPU.
  - armadillo=15
  # Tests
  - gtest=1
