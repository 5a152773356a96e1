#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <fcntl.h>

#include <lockstep/platform/served_streams.hpp>
#include <lockstep/sim/base/error.hpp>

#if defined(__EMSCRIPTEN__)
#include <emscripten.h>
#elif defined(_WIN32)
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#if defined(__EMSCRIPTEN__)
// Emscripten's own streams carry lines of text, so the bytes go through node.
// clang-format off
EM_JS(int, lockstep_node_transfer, (int writing, int descriptor, const void* data, unsigned size), {
    const fs = require('fs');
    for (;;) {
        try {
            return (writing ? fs.writeSync : fs.readSync)(descriptor, HEAPU8, data, size, null);
        } catch (error) {
            if (error.code != 'EAGAIN') return 0;
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
        }
    }
})
EM_JS(int, lockstep_node_is_terminal, (), { return require('tty').isatty(0) || require('tty').isatty(1); })
EM_JS(void, lockstep_node_divert_prints, (), { out = err; console.log = console.error; })
// clang-format on
#endif

namespace lockstep::platform {
namespace {

#if defined(__EMSCRIPTEN__)

bool streams_are_terminal() { return lockstep_node_is_terminal() != 0; }
long read_some(int from, void* data, unsigned size) { return lockstep_node_transfer(0, from, data, size); }
long write_some(int to, const void* data, unsigned size) { return lockstep_node_transfer(1, to, data, size); }
void take_streams(int& /*in*/, int& /*out*/) { lockstep_node_divert_prints(); }

#else

#if defined(_WIN32)
// `isatty` says so of NUL too.
bool streams_are_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) != 0 ||
           GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0;
}
#else
bool streams_are_terminal() { return isatty(0) != 0 || isatty(1) != 0; }
#endif

long read_some(int from, void* data, unsigned size) { return ::read(from, data, size); }
long write_some(int to, const void* data, unsigned size) { return ::write(to, data, size); }

void take_streams(int& in, int& out) {
#if defined(_WIN32)
    in = _dup(0);
    out = _dup(1);
    if (in >= 0) _setmode(in, _O_BINARY);
    if (out >= 0) _setmode(out, _O_BINARY);
    for (const int end : {in, out}) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the C library returns a handle
        if (end >= 0)
            SetHandleInformation(reinterpret_cast<HANDLE>(_get_osfhandle(end)), HANDLE_FLAG_INHERIT, 0);
    }
    const int nothing = _open("NUL", _O_RDONLY);
#else
    in = fcntl(0, F_DUPFD_CLOEXEC, 3);
    out = fcntl(1, F_DUPFD_CLOEXEC, 3);
    const int nothing = open("/dev/null", O_RDONLY);
#endif
    if (in < 0 || out < 0 || dup2(2, 1) < 0) throw Error("standard input, output and error must be open");
    if (nothing >= 0) {
        dup2(nothing, 0);
        close(nothing);
    }
#if defined(_WIN32)
    // The C library tells Windows of the change only in a console program, and a game is often none.
    SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
#endif
}

#endif

/// A descriptor by its number, or -1. A debugger on Windows passes none on, so there each is the name of a
/// pipe.
int open_named(const std::string& name, [[maybe_unused]] int access) {
#if defined(_WIN32)
    return _open(name.c_str(), access | _O_BINARY | _O_NOINHERIT);
#else
    int descriptor = -1;
    const char* const end = name.data() + name.size();
    return std::from_chars(name.data(), end, descriptor).ptr == end ? descriptor : -1;
#endif
}

}  // namespace

bool ServedStreams::is_terminal() {
    return std::getenv(descriptors_variable) == nullptr && streams_are_terminal();
}

ServedStreams::ServedStreams() {
#if defined(_WIN32)
    // A crash must end the game, and not wait for a click or a debugger, whichever system the tool is on.
    static const LPTOP_LEVEL_EXCEPTION_FILTER games_own =
        SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
            const LONG verdict = games_own != nullptr ? games_own(crash) : EXCEPTION_CONTINUE_SEARCH;
            if (verdict == EXCEPTION_CONTINUE_SEARCH)
                TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
            return verdict;
        });
#endif
    if (const char* descriptors = std::getenv(descriptors_variable)) {
        const std::string_view both = descriptors;
        const std::size_t comma = both.find(',');
        in_ = open_named(std::string(both.substr(0, comma)), O_RDONLY);
        out_ =
            comma == std::string_view::npos ? -1 : open_named(std::string(both.substr(comma + 1)), O_WRONLY);
        if (in_ < 0 || out_ < 0)
            throw Error(std::string(descriptors_variable) + " needs two descriptors, as in 3,4");
    } else {
        take_streams(in_, out_);
    }
    // What the game printed just before a crash should not be lost in a buffer.
    std::fflush(stdout);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
}

std::size_t ServedStreams::read(std::span<std::uint8_t> buffer) const {
    for (;;) {
        const long count = read_some(in_, buffer.data(), static_cast<unsigned>(buffer.size()));
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR) return 0;
    }
}

void ServedStreams::write(ByteView bytes) const {
    while (!bytes.empty()) {
        const long count = write_some(out_, bytes.data(), static_cast<unsigned>(bytes.size()));
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return;
        bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
}

}  // namespace lockstep::platform
