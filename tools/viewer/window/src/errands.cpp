#include "errands.hpp"

#include <fmt/format.h>

#include <lockstep/replay/file_name.hpp>

namespace lockstep::viewer {
namespace {

using Words = std::vector<std::string>;

/// The file that has the match up to `tick` as it is on show.
std::filesystem::path file_up_to(const Session& session, Tick tick) {
    const InputTrack& input = session.playback.input_track();
    if (tick <= input.edited_from().value_or(tick)) return input.replay().path();
    if (session.editing.saved_version != input.version()) throw Error("save the edited input first (Ctrl+S)");
    return session.editing.saved_path;
}

Words tool_command(const Session& session, const char* name, const std::filesystem::path& file,
                   const Words& more) {
    if (session.options.tool.empty())
        throw Error("this program cannot start itself again, so use its command '" + std::string(name) + "'");
    Words words{session.options.tool, name, "--quiet"};
    words.insert(words.end(), session.options.game_options.begin(), session.options.game_options.end());
    words.insert(words.end(), more.begin(), more.end());
    words.insert(words.end(), {"--", file.string()});
    return words;
}

Words view_options(const Session& session) {
    Words words{fmt::format("--player={}", session.cameras.player)};
    if (session.shows_picture()) return words;
    words.insert(words.end(), session.options.render_options.begin(), session.options.render_options.end());
    const present::Camera& camera = session.cameras.camera;
    words.insert(words.end(), {"--scene", fmt::format("--span={:.2f}", std::max(camera.span, 1.0F))});
    if (camera.top_down) words.emplace_back("--top-down");
    if (session.cameras.mode == Cameras::Mode::player) return words;
    words.push_back(fmt::format("--at={:.2f},{:.2f}", camera.target.x, camera.target.y));
    if (!session.views.front().player) words.emplace_back("--no-fog");
    return words;
}

/// The plots, for a page. It follows an entity's fields by their place at the tick on show.
void add_plotted_fields(const Session& session, Words& words) {
    for (const Plot& plot : session.plots) words.push_back("--field=" + plot.top_path);
}

void start_errand(Session& session, std::string title, std::deque<Words> commands, bool writes) {
    if (session.errand && !session.errand->done() && session.errand_writes)
        throw Error("wait for the export that is under way, or stop it");
    session.errand.emplace(std::move(title), std::move(commands));
    session.errand_writes = writes;
}

}  // namespace

void start_export(Session& session, Export kind) {
    const TickRange range =
        session.range.value_or(TickRange{session.playback.first_tick(), session.playback.last_tick()});
    const std::filesystem::path file = file_up_to(session, range.to);
    // A replay starts and ends on a stored hash.
    const Replay source = file == session.playback.replay().path() ? session.playback.replay()
                                                                   : Replay(file, {.trust_index = true});
    const Tick from = source.last_hashed_tick(range.from);
    const Tick to = source.next_hashed_tick(std::min(range.to, source.last_tick()));
    const auto free_name = [&](const std::string& suffix) {
        return vacant_path(std::filesystem::path(file).replace_extension(fmt::format(".{}-{}", from, to)),
                           suffix)
            .string();
    };
    Words options{fmt::format("--from={}", from), fmt::format("--to={}", to)};
    const bool drawn = kind == Export::video || kind == Export::page;
    const std::string output = free_name(!drawn ? ".replay" : kind == Export::video ? ".mp4" : ".html");
    options.push_back("--output=" + output);
    if (drawn) std::ranges::copy(view_options(session), std::back_inserter(options));
    if (kind == Export::page) add_plotted_fields(session, options);
    std::deque<Words> commands{tool_command(session, drawn ? "render" : "trim", file, options)};
    if (kind == Export::test_case)
        commands.push_back(tool_command(session, "case", output, {"--output=" + free_name(".case.toml")}));
    start_errand(session, fmt::format("Export of ticks {} to {}", from, to), std::move(commands), true);
}

void start_why(Session& session) {
    const std::string path = session.chosen_top_path();
    const Tick tick = session.playback.tick();
    start_errand(session, "Why " + path,
                 {tool_command(session, "why", file_up_to(session, tick),
                               {"--field=" + path, fmt::format("--tick={}", tick)})},
                 false);
}

}  // namespace lockstep::viewer
