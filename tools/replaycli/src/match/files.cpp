#include "match/files.hpp"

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

std::filesystem::path output_path(const Arguments& arguments) {
    const std::string path = arguments.text("output");
    if (path == "-" || is_standard_output(path)) {
        throw UsageError("the replay cannot go to standard output, which carries the report; name a file");
    }
    return path;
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
