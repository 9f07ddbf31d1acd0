# For rattler-build; see docs/installing.md. The versions follow environment.yml.
context:
  version: 0.1.0

package:
  name: argand
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not (linux and x86_64)
  # One environment, as in a checkout: CMake finds CUDA's headers and libraries through nvcc.
  merge_build_and_host_envs: true
  script:
    file: build.sh
    env:
      ARGAND_CMAKE_ARGS: ${{ env.get("ARGAND_CMAKE_ARGS", default="") }}

requirements:
  host:
    - cuda-version 13.0.*
    - cuda-nvrtc-dev
    - cuda-cudart-dev
    - cuda-driver-dev
    - cuda-cccl
    - cuda-nvcc
    - cuda-nvdisasm
    - cuda-profiler-api
    - libcufft-dev
    - libcurand-dev
    - gxx 14.*
    - cmake 4.*
    - ninja 1.13.*
    - imgui 1.92.3.*
    - implot 0.17.*
    - glfw 3.*
    - libgl-devel 1.7.*
    - libvulkan-headers 1.4.*
    - glm 1.0.*
    - fonts-conda-forge 1.*
    - tomlplusplus 3.3.*
    - nlohmann_json 3.12.*
    - cli11 2.*
    - cmark-gfm 0.29.*
    - libpng 1.6.*
    - libwebp-base 1.*
    - zlib 1.3.*
    - xxhash 0.8.*
    - libiconv 1.*
    - libzip 1.*
    - libmatio 1.5.*
    - hdf5 1.14.*
    - mpc 1.*
    - mpfr
    - libflint 3.*
    - sleef 3.*
    - tbb-devel 2022.*
    - libboost-devel 1.*
    - libclang13 22.*
    - libseccomp 2.*
    - armadillo 15.*
  # The host libraries add themselves to this list.
  run:
    - __glibc >=2.34
    - libgcc >=14
    - libstdcxx >=14
    # Sketches and originals are compiled at run time, against CUDA's headers.
    - gcc 14.*
    - gxx 14.*
    - gfortran 14.*
    - cuda-version 13.0.*
    - cuda-cudart-dev
    - cuda-crt-dev_linux-64
    - cuda-cccl
    - cuda-nvcc
    - cuda-nvdisasm
    - cuda-profiler-api
    - libcufft-dev
    - libcurand-dev
    - fonts-conda-forge

tests:
  - script:
      - test "$(argand --version)" = "argand ${{ version }}"
      - bash tests/install/check_installed.sh "$PREFIX"
    files:
      source:
        - tests/install/check_installed.sh

about:
  summary: A desktop sandbox for complex arithmetic on GPUs
