// Compiled once per instruction set and precision. All of it has internal linkage and uses no standard templates, so
// that the linker cannot swap in a copy of a function that was built for a newer CPU.
#include <string.h>

#include "../runtime.h"

#if defined(__x86_64__)
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // GCC 12 warns about its own AVX-512 reductions
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace {

#define HTR_INLINE inline __attribute__((always_inline))
#define HTR_CELL_FUNCTION HTR_INLINE

// Each builds on those above it.
#include "support.h"
#include "vector.h"
#include "../cell.h"
#include "operand.h"
#include "product.h"
#include "gradient.h"
#include "wavefront.h"
#include "diagonal_scan.h"
#include "row_scan.h"
#include "mdlstm_forward.h"
#include "conv_forward.h"
#include "ctc.h"
#ifndef HTR_BUILD_int8
#include "mdlstm_backward.h"
#include "conv_winners.h"
#include "conv_backward.h"
#else
constexpr auto mdlstm_backward = nullptr, conv_backward = nullptr;
#endif

}  // namespace

namespace htr {
extern const Kernels HTR_KERNELS{HTR_KERNEL_NAME, mdlstm_forward, mdlstm_backward, conv_forward, conv_backward, ctc};
}
