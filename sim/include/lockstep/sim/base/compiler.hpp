#pragma once

/// Every compiler extension that Lockstep uses, with what stands in for it on MSVC. The rest is standard C++.

#define LOCKSTEP_VERSION_TEXT_OF(major, minor, patch) #major "." #minor "." #patch
#define LOCKSTEP_VERSION_TEXT(major, minor, patch) LOCKSTEP_VERSION_TEXT_OF(major, minor, patch)
#define LOCKSTEP_NUMBER_TEXT_OF(number) #number
#define LOCKSTEP_NUMBER_TEXT(number) LOCKSTEP_NUMBER_TEXT_OF(number)

/// The compiler of the source that includes this header, which need not be the one that built the library.
#if defined(__clang__)
#define LOCKSTEP_COMPILER \
    "Clang " LOCKSTEP_VERSION_TEXT(__clang_major__, __clang_minor__, __clang_patchlevel__)
#elif defined(__GNUC__)
#define LOCKSTEP_COMPILER "GNU " LOCKSTEP_VERSION_TEXT(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__)
#elif defined(_MSC_VER)
#define LOCKSTEP_COMPILER "MSVC " LOCKSTEP_NUMBER_TEXT(_MSC_FULL_VER)
#else
#define LOCKSTEP_COMPILER "an unknown compiler"
#endif

#if defined(__GNUC__) || defined(__clang__)
/// Keeps a function out of line, and says that it writes nothing.
#define LOCKSTEP_OUT_OF_LINE_PURE [[gnu::noinline, gnu::pure]]
/// The enclosing function, with its template arguments. The last of them stands between these two texts.
#define LOCKSTEP_FUNCTION_SIGNATURE __PRETTY_FUNCTION__
#define LOCKSTEP_BEFORE_TEMPLATE_ARGUMENT "T = "
#define LOCKSTEP_AFTER_TEMPLATE_ARGUMENT "]"
/// A macro, because a compiler may drop the call of a function that does nothing else.
#define LOCKSTEP_PREFETCH(address) __builtin_prefetch(static_cast<const void*>(address))
/// Only for x86, where the build has vector kernels.
#define LOCKSTEP_CPU_HAS(feature) (__builtin_cpu_init(), __builtin_cpu_supports(feature) != 0)
#else
#define LOCKSTEP_OUT_OF_LINE_PURE __declspec(noinline)
#define LOCKSTEP_FUNCTION_SIGNATURE __FUNCSIG__
#define LOCKSTEP_BEFORE_TEMPLATE_ARGUMENT "type_name<"
#define LOCKSTEP_AFTER_TEMPLATE_ARGUMENT ">(void)"
#define LOCKSTEP_PREFETCH(address) static_cast<void>(address)
#endif

#if defined(__GNUC__) && !defined(__clang__)
/// Around a header that uses AVX-512: g++ 12 warns of the deliberately undefined operands in its own.
#define LOCKSTEP_BEGIN_INTRINSICS \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wuninitialized\"")
#define LOCKSTEP_END_INTRINSICS _Pragma("GCC diagnostic pop")
#else
#define LOCKSTEP_BEGIN_INTRINSICS
#define LOCKSTEP_END_INTRINSICS
#endif

#ifdef _WIN32
/// Gives each shared library its own copy of a symbol, as a DLL always has.
#define LOCKSTEP_HIDDEN
/// Stops in the debugger. It needs <csignal>.
#define LOCKSTEP_BREAKPOINT() __debugbreak()
#else
#define LOCKSTEP_HIDDEN [[gnu::visibility("hidden")]]
#define LOCKSTEP_BREAKPOINT() static_cast<void>(std::raise(SIGTRAP))
#endif

/// For a standard library without `std::source_location`: as the default of a parameter, the caller's place.
#define LOCKSTEP_CALLER_FILE __builtin_FILE()
#define LOCKSTEP_CALLER_LINE __builtin_LINE()
#define LOCKSTEP_CALLER_COLUMN __builtin_COLUMN()
