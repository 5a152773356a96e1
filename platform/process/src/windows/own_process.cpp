#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <io.h>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/file.hpp>
#include <lockstep/platform/own_process.hpp>
#include <lockstep/platform/win32.hpp>

// It needs <windows.h> first.
#include <tlhelp32.h>

namespace lockstep::platform {
namespace {

/// The console outlives us, so it gets its settings back.
class ConsoleSettings {
public:
    ConsoleSettings() {
        SetConsoleOutputCP(CP_UTF8);
        if (GetConsoleMode(screen_, &mode_) != 0)
            SetConsoleMode(screen_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    ConsoleSettings(const ConsoleSettings&) = delete;
    ConsoleSettings& operator=(const ConsoleSettings&) = delete;
    ~ConsoleSettings() {
        std::fflush(stdout);
        SetConsoleMode(screen_, mode_);
        SetConsoleOutputCP(code_page_);
    }

private:
    HANDLE screen_ = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode_ = 0;
    UINT code_page_ = GetConsoleOutputCP();
};

std::optional<PROCESSENTRY32W> find_process(DWORD id) {
    const Handle all = own(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{.dwSize = sizeof entry};
    for (BOOL more = Process32FirstW(all.get(), &entry); more != 0;
         more = Process32NextW(all.get(), &entry)) {
        if (entry.th32ProcessID == id) return entry;
    }
    return std::nullopt;
}

}  // namespace

Shell users_shell() {
    constexpr std::pair<const wchar_t*, Shell> shells[] = {{L"cmd.exe", Shell::cmd},
                                                           {L"powershell.exe", Shell::powershell},
                                                           {L"pwsh.exe", Shell::pwsh},
                                                           {L"bash.exe", Shell::sh},
                                                           {L"sh.exe", Shell::sh}};
    // A test runner or a build tool may stand between. Ids are used again, so a line of parents can be a
    // circle.
    constexpr int most_generations = 8;
    std::optional<PROCESSENTRY32W> process = find_process(GetCurrentProcessId());
    for (int generation = 0; process && generation < most_generations; ++generation) {
        for (const auto& [name, shell] : shells) {
            if (_wcsicmp(process->szExeFile, name) == 0) return shell;
        }
        process = find_process(process->th32ParentProcessID);
    }
    return Shell::powershell;
}

std::string own_executable(const std::string& name) {
    std::wstring path(most_path_letters, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), most_path_letters));
    return path.empty() ? name : path_text(path);
}

void prepare_standard_streams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        if (_fileno(stream) < 0) std::ignore = std::freopen("NUL", stream == stdin ? "r" : "w", stream);
        _setmode(_fileno(stream), _O_BINARY);
    }
    static const ConsoleSettings console;
}

bool standard_error_is_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

bool standard_error_shows_colors() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0 &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool reader_has_gone() {
    return errno == EPIPE || _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED;
}

bool is_standard_output(const std::filesystem::path& path) {
    const auto ours = identity_of(GetStdHandle(STD_OUTPUT_HANDLE));
    return ours && ours == identity_of(open_existing(path).get());
}

}  // namespace lockstep::platform
