#include "watch/debugger.hpp"

#include <array>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/process_memory.hpp>

namespace lockstep::detail {
namespace {

constexpr auto debugger_script = std::to_array<unsigned char>({
#include "debugger.py.inc"
});

/// Reading the symbols of a large game can take minutes.
constexpr std::chrono::minutes debugger_patience(5);

}  // namespace

NotedError obstacle(NoteKind kind, char side, const std::string& detail) {
    const char* const words =
        kind == NoteKind::debugger_needed ? "gdb is not installed" : "the game has no debug information";
    return {Error(detail.empty() ? words : detail), {.kind = kind, .side = side, .detail = detail}};
}

Note obstacle_note(const Error& error) {
    const auto* noted = dynamic_cast<const NotedError*>(&error);
    return noted != nullptr ? noted->note() : Note{.kind = NoteKind::cannot_watch, .detail = error.what()};
}

void expect_debuggable(const InspectedMatch& match, char side) {
    if (!platform::ProcessMemory(match.process()).has_debug_information())
        throw obstacle(NoteKind::debug_information_needed, side);
    if (platform::find_program("gdb").empty()) throw obstacle(NoteKind::debugger_needed);
}

Debugger::Debugger(std::function<void()> check_interrupt) : check_interrupt_(std::move(check_interrupt)) {
    const std::string gdb = platform::find_program("gdb");
    if (gdb.empty()) throw obstacle(NoteKind::debugger_needed);
    // It runs no script of the user's or the game's, and fetches nothing.
    gdb_ = std::make_unique<platform::Process>(
        platform::command_line({"env", "DEBUGINFOD_URLS=", gdb, "-nx", "-batch", "-iex", "set auto-load off",
                                "-iex", "set debug-file-directory /nonexistent", "-ex",
                                "python import json, sys; exec(json.loads(sys.stdin.readline()))"}),
        platform::Process::Wiring::piped_with_errors);
    send(std::string(debugger_script.begin(), debugger_script.end()));
}

void Debugger::send(const Json& line) {
    const std::string text = line.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
    ByteView rest(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    while (!(rest = rest.subspan(gdb_->write(rest))).empty() && !gdb_->has_exited()) {
        gdb_->wait(true, std::chrono::milliseconds(50));
        check_interrupt_();
    }
}

void Debugger::start(const char* request, platform::ProcessId process, Json details) {
    details["do"] = request;
    details["process"] = process;
    details["libraries"] = Json::array();
    const platform::ProcessMemory memory(process);
    for (const auto& image : memory.images()) details["libraries"].push_back(image.path);
    send(details);
    finish();
}

Debugger::Json Debugger::finish() {
    const auto deadline = std::chrono::steady_clock::now() + debugger_patience;
    std::array<std::uint8_t, 65536> buffer{};
    for (;;) {
        // Each answer starts with a null, which none of gdb's own messages has.
        const std::size_t begin = unread_.find('\0');
        if (const std::size_t end = unread_.find('\n', begin); end != std::string::npos) {
            Json answer = Json::parse(unread_.substr(begin + 1, end - begin), nullptr, false);
            unread_.erase(0, end + 1);
            if (!answer.is_object()) throw Error("gdb gave an answer that makes no sense");
            if (answer.contains("error")) throw Error("gdb says: " + answer["error"].get<std::string>());
            return answer;
        }
        gdb_->wait(false, std::chrono::milliseconds(50));
        check_interrupt_();
        const std::optional<std::size_t> count = gdb_->read(buffer);
        if (!count)
            throw Error(unread_.empty() ? "gdb has quit"
                                        : "gdb says: " + unread_.substr(0, unread_.find('\n')));
        unread_.append(buffer.begin(), buffer.begin() + static_cast<std::ptrdiff_t>(*count));
        if (std::chrono::steady_clock::now() > deadline) throw Error("gdb does not answer");
    }
}

Debugger::Json Debugger::ask(const char* request, platform::ProcessId process, Json details) {
    start(request, process, std::move(details));
    return finish();
}

Stack stack_from(const Debugger::Json& frames) {
    Stack stack;
    for (const Debugger::Json& frame : frames)
        stack.push_back({frame.at("file"), frame.at("line"), frame.at("function"), frame.at("function_line"),
                         frame.at("compiler")});
    return stack;
}

}  // namespace lockstep::detail
