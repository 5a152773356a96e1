#include "support/outputs.hpp"

#include <cerrno>
#include <cstring>

#include <lockstep/platform/file.hpp>
#include <lockstep/platform/own_process.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>
#include <lockstep/replay/output_lock.hpp>

#include "report/markup.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

/// Other tools write JUnit too. Ours repeats the attributes of its second line on its third.
bool is_own_junit(const std::string& start) {
    const std::string opening = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites";
    if (!start.starts_with(opening + " name=")) return false;
    const std::string attributes =
        start.substr(opening.size(), start.find('\n', opening.size()) - opening.size());
    return start.starts_with(opening + attributes + "\n  <testsuite" + attributes +
                             "\n    <testcase classname=");
}

/// PNG, GIF, WebM or Matroska, and MP4 or QuickTime.
bool is_picture(const std::string& start) {
    return start.starts_with("\x89PNG") || start.starts_with("GIF8") ||
           start.starts_with("\x1A\x45\xDF\xA3") || start.find("ftyp") == 4;
}

/// Empty if the file at `path` is of `kind`.
std::string why_foreign(const fs::path& path, OutputKind kind) {
    const std::string start = file_start(path, 4096);
    const auto unless = [](bool own, const char* reason) { return own ? "" : reason; };
    switch (kind) {
        case OutputKind::replay:
            return unless(is_replay_file(path), "is not a replay");
        case OutputKind::junit:
            return unless(is_own_junit(start), "is not a JUnit report of this tool");
        case OutputKind::trace:
            return unless(start.starts_with(
                              "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{\"name\":\"process_name\""),
                          "is not a trace of this tool");
        case OutputKind::picture:
            return unless(is_picture(start), "is not a picture or a video");
        case OutputKind::page:
            return unless(is_own_page(start), "is not a page of this tool");
        case OutputKind::shrunk_case:
            return unless(is_unedited_shrunk_case(path), "has been edited, or was not written by shrink");
        case OutputKind::drafted_case:
            break;
    }
    return "exists, and may hold your own expectations";
}

/// Empty if the rule lets the file at `path` go.
std::string why_kept(const fs::path& path, OutputKind kind, const std::vector<fs::path>& inputs) {
    std::error_code absent;
    for (const fs::path& input : inputs) {
        if (fs::equivalent(input, path, absent)) return "is an input of this command";
    }
    if (is_read_only(path)) return "is read-only";
    // As `mktemp` leaves one.
    return fs::is_empty(path, absent) ? "" : why_foreign(path, kind);
}

}  // namespace

Option output_option() { return {"output", "FILE", "The replay to write.", Occurs::once, 'o'}; }

Option force_option() {
    return {"force", "", "Let an output replace an input, a read-only file, or a file of another kind."};
}

void check_output(const Arguments& arguments, const fs::path& path, OutputKind kind,
                  std::vector<fs::path> inputs) {
    if (path == "-" || platform::is_standard_output(path))
        throw UsageError(path.string() +
                         ": this output needs a file, since standard output carries the report");
    require_writable(path);
    const OutputLock probe(path);
    if (std::error_code absent; arguments.has("force") || !fs::is_regular_file(path, absent)) return;
    for (const char* name : {"FILE", "inputs", "from", "bindings", "password-file", "ticket-file"}) {
        if (arguments.has(name)) inputs.emplace_back(arguments.text(name));
    }
    if (const std::string reason = why_kept(path, kind, inputs); !reason.empty())
        throw Error(path.string() + " " + reason + "; name another output, or give --force to replace it");
}

fs::path output_path(const Arguments& arguments, OutputKind kind, const std::string& option) {
    fs::path path = arguments.text(option);
    check_output(arguments, path, kind);
    return path;
}

void require_writable(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw Error({path.string()}, "this is a folder");
    if (fs::is_other(path, ignored)) return;
    if (!platform::is_writable_folder(path.parent_path() / "."))
        throw Error({path.string()}, "cannot write there: " + std::generic_category().message(errno));
}

}  // namespace lockstep::cli
