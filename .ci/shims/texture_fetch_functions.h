// For clang-tidy alone: clang 19's CUDA mode includes this header, which CUDA 13 no longer has.
