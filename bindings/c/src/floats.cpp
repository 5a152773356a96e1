#include <lockstep/floats.h>
#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/math/float.hpp>

namespace fp = lockstep::fp;

void lockstep_reset_float_mode() { lockstep::DefaultFloatMode::set(); }

double lockstep_sin(double x) { return fp::sin(x); }
float lockstep_sinf(float x) { return fp::sin(x); }
double lockstep_cos(double x) { return fp::cos(x); }
float lockstep_cosf(float x) { return fp::cos(x); }
double lockstep_tan(double x) { return fp::tan(x); }
float lockstep_tanf(float x) { return fp::tan(x); }
double lockstep_asin(double x) { return fp::asin(x); }
float lockstep_asinf(float x) { return fp::asin(x); }
double lockstep_acos(double x) { return fp::acos(x); }
float lockstep_acosf(float x) { return fp::acos(x); }
double lockstep_atan(double x) { return fp::atan(x); }
float lockstep_atanf(float x) { return fp::atan(x); }
double lockstep_atan2(double y, double x) { return fp::atan2(y, x); }
float lockstep_atan2f(float y, float x) { return fp::atan2(y, x); }
double lockstep_exp(double x) { return fp::exp(x); }
float lockstep_expf(float x) { return fp::exp(x); }
double lockstep_log(double x) { return fp::log(x); }
float lockstep_logf(float x) { return fp::log(x); }
double lockstep_pow(double x, double y) { return fp::pow(x, y); }
float lockstep_powf(float x, float y) { return fp::pow(x, y); }
double lockstep_hypot(double x, double y) { return fp::hypot(x, y); }
float lockstep_hypotf(float x, float y) { return fp::hypot(x, y); }
double lockstep_fmin(double x, double y) { return fp::min(x, y); }
float lockstep_fminf(float x, float y) { return fp::min(x, y); }
double lockstep_fmax(double x, double y) { return fp::max(x, y); }
float lockstep_fmaxf(float x, float y) { return fp::max(x, y); }
int32_t lockstep_to_int32(double x) { return fp::to_integer<int32_t>(x); }
uint32_t lockstep_to_uint32(double x) { return fp::to_integer<uint32_t>(x); }
int64_t lockstep_to_int64(double x) { return fp::to_integer<int64_t>(x); }
uint64_t lockstep_to_uint64(double x) { return fp::to_integer<uint64_t>(x); }
