# The peers' headers. CUDA 13.0 pins CCCL 3.0, so the newer release gets a prefix of its own.
name: argand-cccl
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cccl=3.2
