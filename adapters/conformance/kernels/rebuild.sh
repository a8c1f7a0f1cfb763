#!/bin/sh
# Remakes built/ from the sources here. Needs Debian's clang-14 and llvm-spirv-14, and for the cubin
# and the fatbin, ptxas and fatbinary from CUDA 12. The native CPU kernels are compiled by build.rs.
set -eu
cd "$(dirname "$0")"
mkdir -p built

for source in main.c globals.c caller.c callee.c constants.cl images.cl; do
  clang-14 -x cl -cl-std=CL2.0 -target spir64 -O1 -Xclang -disable-llvm-passes -emit-llvm -c "$source" -o - |
    llvm-spirv-14 --spirv-max-version=1.2 -o "built/${source%.*}.spv"
done

for source in main.c globals.c caller.c callee.c; do
  clang-14 -x cuda --cuda-device-only --cuda-gpu-arch=sm_52 -nocudainc -nocudalib -fgpu-rdc -Wno-unknown-cuda-version \
    -Xclang -target-feature -Xclang +ptx70 -O2 -S "$source" -o "built/${source%.*}.ptx"
done

ptxas -arch=sm_90 built/globals.ptx -o built/globals.cubin
fatbinary --64 --compress-all --create=built/globals.fatbin \
  --image3=kind=elf,sm=90,file=built/globals.cubin --image3=kind=ptx,sm=52,file=built/globals.ptx
