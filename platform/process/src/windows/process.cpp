// Boost.Process has no way here to pipes that never block, or to a child that is in its job from the start.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <sstream>
#include <vector>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/file.hpp>
#include <lockstep/platform/process.hpp>
#include <lockstep/platform/served_streams.hpp>
#include <lockstep/platform/win32.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::platform {

/// Our end of a pipe. An anonymous pipe can only block, so this is a named one, with one transfer at a time
/// under way in the background.
class Pipe {
public:
    explicit Pipe(bool ours_writes) : ours_writes_(ours_writes) {
        static std::atomic<unsigned> count = 0;
        name_ =
            R"(\\.\pipe\lockstep-)" + std::to_string(GetCurrentProcessId()) + '-' + std::to_string(++count);
        const DWORD access = ours_writes ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
        end_ = own(CreateNamedPipeW(wide(name_).c_str(),
                                    access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                    PIPE_REJECT_REMOTE_CLIENTS, 1, capacity, capacity, 0, nullptr));
        if (!end_ || !done_) throw Error("cannot make a pipe: " + last_error().message());
        transfer_.hEvent = done_.get();
        // The first transfer is the wait for the other end.
        begin(ConnectNamedPipe(end_.get(), &transfer_));
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() { close(); }

    const std::string& name() const { return name_; }
    /// Signalled while no transfer is under way.
    HANDLE done() const { return done_.get(); }

    /// An ordinary, blocking handle for a child to inherit.
    Handle open_other_end() const {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        const DWORD access = ours_writes_ ? GENERIC_READ : GENERIC_WRITE;
        Handle end = own(CreateFileW(wide(name_).c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
        if (!end) throw Error("cannot make a pipe: " + last_error().message());
        return end;
    }

    /// Takes in the result of the last transfer. False while that is still under way.
    bool settle() {
        if (!busy_) return true;
        DWORD count = 0;
        if (GetOverlappedResult(end_.get(), &transfer_, &count, FALSE) == 0) {
            if (GetLastError() == ERROR_IO_INCOMPLETE) return false;
            broken_ = true;
        }
        busy_ = false;
        if (!ours_writes_) unread_ = ByteView(buffer_).first(count);
        return true;
    }

    std::size_t write(ByteView bytes) {
        if (!end_ || bytes.empty() || !settle() || broken_) return 0;
        const auto count = static_cast<DWORD>(std::min(bytes.size(), buffer_.size()));
        std::memcpy(buffer_.data(), bytes.data(), count);
        begin(WriteFile(end_.get(), buffer_.data(), count, nullptr, &transfer_));
        return count;
    }

    /// Starts a read if none is under way. Says whether there are bytes, or never will be.
    bool is_readable() {
        while (end_ && settle() && !broken_ && unread_.empty())
            begin(ReadFile(end_.get(), buffer_.data(), capacity, nullptr, &transfer_));
        return !busy_;
    }

    std::optional<std::size_t> read(std::span<std::uint8_t> out) {
        if (!is_readable()) return 0;
        if (unread_.empty()) return std::nullopt;
        const std::size_t count = std::min(out.size(), unread_.size());
        std::memcpy(out.data(), unread_.data(), count);
        unread_ = unread_.subspan(count);
        return count;
    }

    bool is_broken() const { return broken_; }

    void close() {
        if (busy_) {
            // The kernel has the buffer until the transfer has ended.
            DWORD count = 0;
            CancelIoEx(end_.get(), &transfer_);
            GetOverlappedResult(end_.get(), &transfer_, &count, TRUE);
            busy_ = false;
        }
        end_.reset();
    }

private:
    static constexpr DWORD capacity = 1 << 16;

    void begin(BOOL finished) {
        busy_ = finished != 0 || GetLastError() == ERROR_IO_PENDING;
        broken_ = !busy_;
    }

    bool ours_writes_;
    std::string name_;
    Handle end_;
    Handle done_ = own(CreateEventW(nullptr, TRUE, TRUE, nullptr));
    OVERLAPPED transfer_{};
    Bytes buffer_ = Bytes(capacity);
    ByteView unread_;
    bool busy_ = false;
    bool broken_ = false;
};

namespace {

/// A crash leaves the code of its exception as the exit status.
Process::Ending ending_of(DWORD status) {
    constexpr std::pair<DWORD, const char*> exceptions[] = {
        {0x80000003, "breakpoint"},          {0xC0000005, "access violation"},
        {0xC000001D, "illegal instruction"}, {0xC0000094, "division by zero"},
        {0xC0000095, "integer overflow"},    {0xC00000FD, "stack overflow"},
        {0xC0000135, "a DLL is missing"},    {0xC000013A, "Ctrl-C"},
        {0xC0000374, "corrupt heap"},        {0xC0000409, "abort, or a failed check"}};
    const auto* known = std::ranges::find(exceptions, status, &std::pair<DWORD, const char*>::first);
    const bool named = known != std::end(exceptions);
    // Of the codes with the top bit set, the small negative ones are statuses such as `return -1`.
    if (!named && static_cast<std::int32_t>(status) >= -0xFFFF)
        return {"it exited with status " + std::to_string(static_cast<std::int32_t>(status)), {}};
    std::ostringstream name;
    name.imbue(std::locale::classic());
    name << "exception 0x" << std::hex << std::uppercase << status;
    if (named) name << " (" << known->second << ')';
    return {"it was killed by " + name.str(), name.str()};
}

/// Ours without the private variables, each ending in a null, with `extra` if that is not empty.
std::wstring environment_block(const std::string& extra) {
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> ours(GetEnvironmentStringsW(),
                                                                            FreeEnvironmentStringsW);
    std::wstring block = extra.empty() ? L"" : wide(extra) + L'\0';
    for (const wchar_t* entry = ours.get(); *entry != 0; entry += std::wcslen(entry) + 1) {
        const auto sets = [entry](const std::string& name) {
            return _wcsnicmp(entry, wide(name + '=').c_str(), name.size() + 1) == 0;
        };
        if (!sets(descriptors_variable) && !sets(password_variable))
            block.append(entry, std::wcslen(entry) + 1);
    }
    return block;
}

/// One of our standard streams for a child to inherit, or NUL if we lack it.
Handle inheritable(DWORD stream) {
    HANDLE copy = nullptr;
    HANDLE self = GetCurrentProcess();
    HANDLE ours = GetStdHandle(stream);
    if (ours != INVALID_HANDLE_VALUE &&
        DuplicateHandle(self, ours, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS) != 0)
        return own(copy);
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return own(
        CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, share_all, &inherited, OPEN_EXISTING, 0, nullptr));
}

/// Starts `command` suspended. It inherits these three handles and no others, not even those that another
/// thread is just giving to its own child.
PROCESS_INFORMATION create_process(const std::string& command, std::array<HANDLE, 3> streams, DWORD flags,
                                   std::wstring environment) {
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = streams[0];
    startup.StartupInfo.hStdOutput = streams[1];
    startup.StartupInfo.hStdError = streams[2];
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    Bytes attributes(size);
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    const std::size_t distinct = streams[1] == streams[2] ? 2 : 3;
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(streams.data()), distinct * sizeof(HANDLE), nullptr,
                              nullptr);

    PROCESS_INFORMATION child{};
    flags |= CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    const bool started = CreateProcessW(nullptr, wide(command).data(), nullptr, nullptr, TRUE, flags,
                                        environment.data(), nullptr, &startup.StartupInfo, &child) != 0;
    const std::error_code cause = last_error();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (started) return child;
    const bool missing = cause == std::errc::no_such_file_or_directory;
    throw Error("cannot start '" + command + "': " +
                (missing ? "there is no such program; for a command of the shell, put 'cmd /c' before it"
                         : cause.message()));
}

BOOL WINAPI leave_to_the_debugger(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? TRUE : FALSE;
}

}  // namespace

std::string find_program(const std::string& name) {
    // Without a list of folders, Windows would try the current one first.
    std::wstring folders(GetEnvironmentVariableW(L"PATH", nullptr, 0) + 1, L'\0');
    GetEnvironmentVariableW(L"PATH", folders.data(), static_cast<DWORD>(folders.size()));
    std::wstring found(most_path_letters, L'\0');
    found.resize(
        SearchPathW(folders.c_str(), wide(name).c_str(), L".exe", most_path_letters, found.data(), nullptr));
    return path_text(found);
}

struct Process::State {
    bool ends_within(DWORD milliseconds) const {
        return WaitForSingleObject(child.get(), milliseconds) == WAIT_OBJECT_0;
    }

    /// Waits for the end, and returns the status.
    DWORD reap() {
        output.close();
        ends_within(INFINITE);
        DWORD status = 1;
        GetExitCodeProcess(child.get(), &status);
        reaped = true;
        if (wiring == Wiring::debugger) SetConsoleCtrlHandler(leave_to_the_debugger, FALSE);
        return status;
    }

    Wiring wiring = Wiring::piped;
    Pipe input{true};
    Pipe output{false};
    Handle job = own(CreateJobObjectW(nullptr, nullptr));
    Handle child;
    bool reaped = false;
};

Process::Process(const std::string& command, Wiring wiring, const std::string& /*early_changes*/)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.wiring = wiring;
    const bool piped = wiring == Wiring::piped || wiring == Wiring::piped_with_errors;
    const bool debugger = wiring == Wiring::debugger;
    const Handle in = piped ? state.input.open_other_end() : inheritable(STD_INPUT_HANDLE);
    const Handle out =
        piped ? state.output.open_other_end() : inheritable(debugger ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    const Handle errors = inheritable(STD_ERROR_HANDLE);
    const std::string pipes =
        std::string(descriptors_variable) + '=' + state.input.name() + ',' + state.output.name();

    // A group of its own does not get the console's Ctrl-C, so the tool decides when the game ends.
    const PROCESS_INFORMATION child = create_process(
        command, {in.get(), out.get(), wiring == Wiring::piped_with_errors ? out.get() : errors.get()},
        piped ? CREATE_NEW_PROCESS_GROUP : 0, environment_block(debugger ? pipes : ""));
    state.child = own(child.hProcess);
    const Handle thread = own(child.hThread);

    // A game then ends with the tool however that ends, and a crash shows no dialog that waits for a click. A
    // build may leave its compiler's server running.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    if (piped)
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if (SetInformationJobObject(state.job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) ==
            0 ||
        AssignProcessToJobObject(state.job.get(), child.hProcess) == 0) {
        const std::string cause = last_error().message();
        TerminateProcess(child.hProcess, 1);
        throw Error("cannot put '" + command + "' in a job: " + cause);
    }
    if (debugger) SetConsoleCtrlHandler(leave_to_the_debugger, TRUE);
    ResumeThread(thread.get());
}

Process::~Process() { stop(std::chrono::seconds(1)); }

std::size_t Process::write(ByteView bytes) { return state_->input.write(bytes); }

std::optional<std::size_t> Process::read(std::span<std::uint8_t> buffer) {
    return state_->output.read(buffer);
}

void Process::wait(bool writing, std::chrono::milliseconds most) {
    State& state = *state_;
    if (state.output.is_readable()) return;
    const std::array events{state.output.done(), state.child.get(), state.input.done()};
    const DWORD count = writing && !state.input.is_broken() ? 3 : 2;
    WaitForMultipleObjects(count, events.data(), FALSE, static_cast<DWORD>(most.count()));
}

bool Process::has_exited() const { return state_->ends_within(0); }

std::optional<Process::Ending> Process::stop(std::chrono::milliseconds patience) {
    State& state = *state_;
    if (state.reaped) return std::nullopt;
    state.input.close();
    bool by_itself = true;
    if (state.wiring != Wiring::debugger) {
        by_itself = state.ends_within(static_cast<DWORD>(patience.count()));
        TerminateJobObject(state.job.get(), 1);
    }
    const DWORD status = state.reap();
    return by_itself ? std::optional(ending_of(status)) : std::nullopt;
}

bool Process::succeeds(const std::function<bool()>& meanwhile) {
    // Windows has no way to ask, but a build has had the console's Ctrl-C, and this is its time to clean up.
    const ULONGLONG patience_ms = state_->wiring == Wiring::bystander ? 3000 : 0;
    std::optional<ULONGLONG> deadline;
    do {
        // To hang up sooner would lose the last write.
        if (state_->input.settle()) state_->input.close();
        if (!deadline && !meanwhile()) deadline = GetTickCount64() + patience_ms;
        if (deadline && GetTickCount64() >= *deadline) TerminateJobObject(state_->job.get(), 1);
    } while (!state_->ends_within(5));
    meanwhile();
    return state_->reap() == 0;
}

}  // namespace lockstep::platform
