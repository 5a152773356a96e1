#include "support/files.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <lockstep/replay/bundle.hpp>
#include <lockstep/sim/base/utf8.hpp>

#include "support/meter.hpp"

namespace lockstep::cli {

Option json_option() { return {"json", "", "Report as JSON, one object a line."}; }

ContentFiles read_folder_option(const Context& context, const std::string& option,
                                const ContentKinds& kinds) {
    return read_content(context.arguments.text(option), kinds,
                        [&](const std::string& sentence) { context.console.warn_once(sentence); });
}

std::string read_small_file(const std::string& path, const std::string& kind) {
    constexpr std::streamsize most_bytes = 1 << 20;
    std::ifstream file(path, std::ios::binary);
    std::string text(most_bytes + 1, '\0');
    file.read(text.data(), most_bytes + 1);
    if (file.gcount() > most_bytes) throw Error({path}, "a " + kind + " is limited to 1 MiB");
    if (!file.eof() || file.bad())
        throw Error({path}, "cannot read this " + kind + ": " + std::generic_category().message(errno));
    text.resize(static_cast<std::size_t>(file.gcount()));
    return text;
}

std::string read_first_line(const std::string& path, const std::string& kind) {
    const std::string text = detail::to_utf8(read_small_file(path, kind), path);
    return text.substr(0, text.find_first_of("\r\n"));
}

Replay open_replay(const std::string& path, const OpenOptions& options,
                   const std::function<void(const std::string&)>& warn) {
    if (is_bundle(path)) {
        Replay right = open_bundle(path).right;
        warn(path + " is a desync bundle; only its side A is read");
        return right;
    }
    Replay replay(path, options);
    if (!replay.warning().empty()) warn(replay.warning());
    return replay;
}

Replay open_replay(Console& console, const std::string& path, OpenOptions options) {
    Meter meter(console, "reading", "bytes");
    options.progress = meter.callback();
    return open_replay(path, options, [&](const std::string& warning) { console.warn(warning); });
}

std::optional<Tick> tick_option(const Arguments& arguments, const std::string& option, const Replay& replay) {
    const std::optional<Tick> tick = arguments.number<Tick>(option);
    if (tick && (*tick < replay.first_tick() || *tick > replay.last_tick())) {
        throw Error({replay.path().string()}, "--" + option + ' ' + std::to_string(*tick) +
                                                  " is outside this replay, which has ticks " +
                                                  std::to_string(replay.first_tick()) + " to " +
                                                  std::to_string(replay.last_tick()));
    }
    return tick;
}

}  // namespace lockstep::cli
