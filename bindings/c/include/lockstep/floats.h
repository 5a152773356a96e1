/* Float functions that give the same bits on every target, each within 1 ULP of the true result. They are
 * named as in <math.h>, and need no handle. docs/reference/floats.md is the manual. */
#ifndef LOCKSTEP_FLOATS_H
#define LOCKSTEP_FLOATS_H

#include <lockstep/lockstep.h>

#ifdef __cplusplus
extern "C" {
#endif

LOCKSTEP_API double lockstep_sin(double x);
LOCKSTEP_API float lockstep_sinf(float x);
LOCKSTEP_API double lockstep_cos(double x);
LOCKSTEP_API float lockstep_cosf(float x);
LOCKSTEP_API double lockstep_tan(double x);
LOCKSTEP_API float lockstep_tanf(float x);
LOCKSTEP_API double lockstep_asin(double x);
LOCKSTEP_API float lockstep_asinf(float x);
LOCKSTEP_API double lockstep_acos(double x);
LOCKSTEP_API float lockstep_acosf(float x);
LOCKSTEP_API double lockstep_atan(double x);
LOCKSTEP_API float lockstep_atanf(float x);
LOCKSTEP_API double lockstep_atan2(double y, double x);
LOCKSTEP_API float lockstep_atan2f(float y, float x);
LOCKSTEP_API double lockstep_exp(double x);
LOCKSTEP_API float lockstep_expf(float x);
LOCKSTEP_API double lockstep_log(double x);
LOCKSTEP_API float lockstep_logf(float x);
LOCKSTEP_API double lockstep_pow(double x, double y);
LOCKSTEP_API float lockstep_powf(float x, float y);
LOCKSTEP_API double lockstep_hypot(double x, double y);
LOCKSTEP_API float lockstep_hypotf(float x, float y);

/* The same in either order: -0 is less than 0, and a NaN loses to any number. */
LOCKSTEP_API double lockstep_fmin(double x, double y);
LOCKSTEP_API float lockstep_fminf(float x, float y);
LOCKSTEP_API double lockstep_fmax(double x, double y);
LOCKSTEP_API float lockstep_fmaxf(float x, float y);

/* Toward zero, as a cast is. A number out of range gives the nearest end, and a NaN gives 0. They take a
 * float too. */
LOCKSTEP_API int32_t lockstep_to_int32(double x);
LOCKSTEP_API uint32_t lockstep_to_uint32(double x);
LOCKSTEP_API int64_t lockstep_to_int64(double x);
LOCKSTEP_API uint64_t lockstep_to_uint64(double x);

#ifdef __cplusplus
}
#endif

#endif
