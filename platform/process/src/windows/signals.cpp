#include <csignal>

#include <lockstep/platform/signals.hpp>
#include <lockstep/platform/win32.hpp>

namespace lockstep::platform {
namespace {

std::atomic<int> requests_to_stop = 0;
std::atomic<bool> work_has_ended = false;

/// Windows calls this on a thread of its own. When the console closes, the process ends as soon as it
/// returns.
BOOL WINAPI ask_to_stop(DWORD /*event*/) {
    if (++requests_to_stop > 1) return TRUE;
    Sleep(grace_seconds * 1000);
    while (work_has_ended || (Finishing::under_way() && requests_to_stop == 1)) Sleep(1000);
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    return TRUE;
}

void (*crash_listener)(bool) = nullptr;
LPTOP_LEVEL_EXCEPTION_FILTER earlier_filter = nullptr;

LONG WINAPI handle_crash(EXCEPTION_POINTERS* crash) {
    // GCC throws a C++ exception that nothing catches through here too, and then calls `abort`.
    constexpr DWORD error_or_warning = 0x80000000;
    const DWORD code = crash->ExceptionRecord->ExceptionCode;
    if ((code & error_or_warning) != 0) crash_listener(code == EXCEPTION_BREAKPOINT);
    return earlier_filter != nullptr ? earlier_filter(crash) : EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void catch_stop_signals() {
    SetConsoleCtrlHandler(ask_to_stop, TRUE);
    // Children inherit this. One that lacks a DLL or crashes then ends, in place of showing a dialog.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

bool stop_requested() { return requests_to_stop > 0; }

void stopped_in_order() { work_has_ended = true; }

void on_crash(void (*last_words)(bool breakpoint)) {
    crash_listener = last_words;
    // The crash may be a full stack, so some of it is kept for the handler.
    ULONG reserve = 1 << 16;
    SetThreadStackGuarantee(&reserve);
    earlier_filter = SetUnhandledExceptionFilter(handle_crash);
    std::signal(SIGABRT, [](int) { crash_listener(false); });
}

void print_last_words(std::string_view text) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), static_cast<DWORD>(text.size()), &written,
              nullptr);
}

}  // namespace lockstep::platform
