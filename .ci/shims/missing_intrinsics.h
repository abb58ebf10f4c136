// nvcc has this, and clang's CUDA headers lack it.
#pragma once

__device__ void __stcs(uint4* address, uint4 value);
