using System.Runtime.InteropServices;

namespace Lockstep
{
    /// <summary>What <c>Math</c> and <c>MathF</c> have, with the same bits on every target. Each result is within
    /// 1 ULP of the true one.</summary>
    public static class ExactMath
    {
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_sin")] public static extern double Sin(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_sinf")] public static extern float Sin(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_cos")] public static extern double Cos(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_cosf")] public static extern float Cos(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_tan")] public static extern double Tan(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_tanf")] public static extern float Tan(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_asin")] public static extern double Asin(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_asinf")] public static extern float Asin(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_acos")] public static extern double Acos(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_acosf")] public static extern float Acos(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_atan")] public static extern double Atan(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_atanf")] public static extern float Atan(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_atan2")] public static extern double Atan2(double y, double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_atan2f")] public static extern float Atan2(float y, float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_exp")] public static extern double Exp(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_expf")] public static extern float Exp(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_log")] public static extern double Log(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_logf")] public static extern float Log(float x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_pow")] public static extern double Pow(double x, double y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_powf")] public static extern float Pow(float x, float y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_hypot")] public static extern double Hypot(double x, double y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_hypotf")] public static extern float Hypot(float x, float y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_fmin")] public static extern double Min(double x, double y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_fminf")] public static extern float Min(float x, float y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_fmax")] public static extern double Max(double x, double y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_fmaxf")] public static extern float Max(float x, float y);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_to_int32")] public static extern int ToInt32(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_to_uint32")] public static extern uint ToUInt32(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_to_int64")] public static extern long ToInt64(double x);
        [DllImport(Native.Library, CallingConvention = Native.C, EntryPoint = "lockstep_to_uint64")] public static extern ulong ToUInt64(double x);
    }
}
