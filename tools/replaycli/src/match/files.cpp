#include "match/files.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <sys/stat.h>
#include <unistd.h>

#include <lockstep/replay/bundle.hpp>

#include "frame/meter.hpp"

namespace lockstep::cli {
namespace {

bool is_standard_output(const std::string& path) {
    struct stat named{};
    struct stat standard{};
    return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           !S_ISCHR(named.st_mode) && named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

}  // namespace

Option output_option() { return {"output", "FILE", "The replay to write.", Occurs::once, 'o'}; }

Option json_option() { return {"json", "", "Report as JSON, one object a line."}; }

std::filesystem::path output_path(const Arguments& arguments, const std::string& option) {
    const std::string path = arguments.text(option);
    if (path == "-" || is_standard_output(path)) {
        throw UsageError("--" + option + " needs a file, since standard output carries the report");
    }
    return path;
}

std::filesystem::path report_path(const Arguments& arguments, const std::string& option, char opening) {
    std::filesystem::path path = output_path(arguments, option);
    require_writable(path);
    std::error_code absent;
    char first = opening;
    if (std::filesystem::is_regular_file(path, absent)) std::ifstream(path) >> first;
    if (first != opening)
        throw UsageError("--" + option + " would replace " + path.string() + ", which is not such a report");
    return path;
}

void require_writable(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) throw Error(path.string() + ": this is a folder");
    if (std::filesystem::is_other(path, ignored)) return;
    if (access((path.parent_path() / ".").c_str(), W_OK) != 0)
        throw Error(path.string() + ": cannot write there: " + std::strerror(errno));
}

std::string read_small_file(const std::string& path, const std::string& kind) {
    constexpr std::streamsize most_bytes = 1 << 20;
    std::ifstream file(path, std::ios::binary);
    std::string text(most_bytes + 1, '\0');
    file.read(text.data(), most_bytes + 1);
    if (file.gcount() > most_bytes) throw Error(path + ": a " + kind + " is limited to 1 MiB");
    if (!file.eof() || file.bad())
        throw Error(path + ": cannot read this " + kind + ": " + std::strerror(errno));
    text.resize(static_cast<std::size_t>(file.gcount()));
    return text;
}

std::string read_first_line(const std::string& path, const std::string& kind) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = read_small_file(path, kind);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    return text.substr(0, text.find_first_of("\r\n"));
}

Replay open_replay(Console& console, const std::string& path, OpenOptions options) {
    if (is_bundle(path)) {
        Replay right = open_bundle(path).right;
        console.warn(path + " is a desync bundle; only its side A is read");
        return right;
    }
    Meter meter(console, "reading", "bytes");
    options.progress = meter.callback();
    Replay replay(path, options);
    if (!replay.warning().empty()) console.warn(replay.warning());
    return replay;
}

std::optional<Tick> tick_option(const Arguments& arguments, const std::string& option, const Replay& replay) {
    const std::optional<Tick> tick = arguments.number<Tick>(option);
    if (tick && (*tick < replay.first_tick() || *tick > replay.last_tick())) {
        throw Error(replay.path().string() + ": --" + option + ' ' + std::to_string(*tick) +
                    " is outside this replay, which has ticks " + std::to_string(replay.first_tick()) +
                    " to " + std::to_string(replay.last_tick()));
    }
    return tick;
}

}  // namespace lockstep::cli
