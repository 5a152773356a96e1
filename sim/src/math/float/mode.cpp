#include <limits>

#include <lockstep/sim/base/float_mode.hpp>

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#define LOCKSTEP_HAS_SSE
#include <xmmintrin.h>
#endif

namespace lockstep {
namespace {

/// All exceptions masked, rounding to nearest, and denormals kept. The lowest six bits only record
/// exceptions.
constexpr unsigned default_mxcsr = 0x1f80;

#ifdef LOCKSTEP_HAS_SSE
bool keeps_denormals() { return (_mm_getcsr() & ~0x3fU) == default_mxcsr; }

// MinGW's `fesetenv` sets only the x87 unit.
unsigned read_mxcsr() { return _mm_getcsr(); }
void write_mxcsr(unsigned value) { _mm_setcsr(value); }
#else
/// The standard has no way to ask, so this tries one.
bool keeps_denormals() {
    const volatile float least = std::numeric_limits<float>::denorm_min();
    return least + least != 0;
}

unsigned read_mxcsr() { return 0; }
void write_mxcsr(unsigned /*value*/) {}
#endif

/// Changing the modes takes about as long as a small game's step, so it is done only where they are not
/// right.
bool is_default_mode() { return std::fegetround() == FE_TONEAREST && keeps_denormals(); }

}  // namespace

void DefaultFloatMode::set() {
    std::fesetenv(FE_DFL_ENV);
    write_mxcsr(default_mxcsr);
}

DefaultFloatMode::DefaultFloatMode() : displaced_(!is_default_mode()) {
    if (!displaced_) return;
    host_mxcsr_ = read_mxcsr();
    std::fegetenv(&host_);
    set();
}

DefaultFloatMode::~DefaultFloatMode() {
    if (displaced_) {
        std::fesetenv(&host_);
        write_mxcsr(host_mxcsr_);
    } else if (!is_default_mode()) {
        set();
    }
}

}  // namespace lockstep
