// The kernels and their launches, unchanged, for the C++ compiler.
#include "mdlstm.cu"
