#include <algorithm>

#include <lockstep/sim/base/number_in.hpp>

#include "commands/commands.hpp"
#include "commands/render/page.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/looks.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

float parse_metres(const std::string& option, const std::string& text, int least) {
    constexpr int most = 32768;
    const double metres = loading::number_in<double>(text).value_or(most + 1);
    if (!(metres >= least && metres <= most)) {
        throw UsageError("--" + option + " needs metres from " + std::to_string(least) + " to " +
                         std::to_string(most) + ", not '" + text + "'");
    }
    return static_cast<float>(metres);
}

std::pair<std::string, std::string> option_halves(const Arguments& arguments, const std::string& option,
                                                  char separator, const std::string& example) {
    const std::string text = arguments.text(option);
    const std::size_t at = text.find(separator);
    if (at == std::string::npos)
        throw UsageError("--" + option + " needs two numbers, such as " + example + ", not '" + text + "'");
    return {text.substr(0, at), text.substr(at + 1)};
}

void plan_picture(const Arguments& arguments, FilmPlan& plan) {
    if (arguments.has("size")) {
        const auto [width, height] = option_halves(arguments, "size", 'x', "1280x720");
        plan.format.width = static_cast<unsigned>(parse_number("the width of --size", width, 16, 4096));
        plan.format.height = static_cast<unsigned>(parse_number("the height of --size", height, 16, 4096));
    }
    if (arguments.has("at")) {
        const auto [x, y] = option_halves(arguments, "at", ',', "12,-3.5");
        plan.at = glm::vec2(parse_metres("at", x, -32768), parse_metres("at", y, -32768));
    }
    if (arguments.has("span")) plan.span_metres = parse_metres("span", arguments.text("span"), 1);
    plan.top_down = arguments.has("top-down");
}

bool is_page(const FilmPlan& plan) { return plan.output.extension() == ".html"; }

void plan_output(const Arguments& arguments, FilmPlan& plan) {
    plan.output = arguments.text("output");
    const std::filesystem::path kind = plan.output.extension();
    plan.still = kind == ".png";
    if (is_page(plan)) plan.format = {960, 540};
    if (!is_page(plan) && arguments.has("field"))
        throw UsageError("--field is for a page, such as match.html");
    if (!plan.still && !is_page(plan) && kind != ".gif" && kind != ".mp4" && kind != ".webm" &&
        kind != ".mkv" && kind != ".mov")
        throw UsageError("the output's name must end in .png, .gif, .mp4, .webm, .mkv, .mov or .html");
    if (plan.still && (arguments.has("from") || arguments.has("to") || arguments.has("fps")))
        throw UsageError("a PNG shows one --tick; for --from, --to and --fps, name a video such as out.mp4");
    if (!plan.still && arguments.has("tick"))
        throw UsageError("--tick makes a .png file; a video takes --from and --to");
}

void plan_rate(const Context& context, std::uint32_t tick_rate, FilmPlan& plan) {
    // A GIF's delays are whole hundredths of a second, and browsers take one hundredth for a tenth.
    constexpr unsigned fastest_gif = 50;
    const bool gif = plan.output.extension() == ".gif";
    unsigned& rate = plan.format.frames_per_second;
    rate = context.arguments.number<unsigned>("fps", 1, 240)
               .value_or(is_page(plan) ? page_frame_rate(tick_rate)
                         : gif         ? 25
                                       : 30);
    if (is_page(plan) && rate % tick_rate != 0)
        throw UsageError("a page shows each tick exactly, so --fps must be a multiple of the tick rate, " +
                         std::to_string(tick_rate));
    if (!gif || rate <= fastest_gif) return;
    context.console.warn("browsers play a faster GIF slowly, so this one gets 50 frames a second");
    rate = fastest_gif;
}

PagePlan plan_page(const Arguments& arguments, const Replay& replay) {
    PagePlan page{.title = replay.path().filename().string()};
    for (const std::string& path : arguments.list("field")) page.fields.push_back({path});
    return page;
}

void plan_ticks(const Arguments& arguments, const Replay& replay, FilmPlan& plan) {
    plan.to = tick_option(arguments, plan.still ? "tick" : "to", replay).value_or(replay.last_tick());
    plan.from = plan.still ? plan.to : tick_option(arguments, "from", replay).value_or(replay.first_tick());
    if (plan.from > plan.to) throw UsageError("--from must not be after --to");
}

/// Whatever aims the camera asks for the scene.
bool wants_own_picture(const Arguments& arguments, const Abilities& can) {
    for (const std::string option : {"scene", "at", "span", "top-down", "looks"}) {
        if (!arguments.has(option)) continue;
        if (!can.scene)
            throw UsageError("--" + option + " is for a scene, and this game has only its own picture");
        return false;
    }
    return can.picture;
}

Status run_render(const Context& context) {
    const Arguments& arguments = context.arguments;
    FilmPlan plan;
    plan_output(arguments, plan);
    plan_picture(arguments, plan);
    const Replay replay = open_replay(context.console, arguments.text("FILE"));
    plan_ticks(arguments, replay, plan);
    plan_rate(context, replay.header().tick_rate, plan);
    const std::uint32_t last_player = std::max<std::uint32_t>(replay.header().setup.players, 1) - 1;
    plan.player = arguments.number<std::uint32_t>("player", 0, last_player).value_or(0);
    plan.all_seeing = arguments.has("no-fog");

    check_output(arguments, plan.output, is_page(plan) ? OutputKind::page : OutputKind::picture);
    const bool needs_game = !replay.has_scenes() || (arguments.has("field") && !replay.has_states());
    const std::optional<Game> game = needs_game ? require_game(context, replay) : find_game(context, replay);
    Footage footage(context, replay, game);
    plan.own_picture = wants_own_picture(arguments, footage.abilities());
    std::optional<Footage> against;
    if (arguments.has("against")) {
        plan.against = &against.emplace(context, replay, exec_game(context, arguments.text("against")));
        if (!plan.own_picture || !against->abilities().picture)
            throw Error(
                "--against compares the pictures that two builds draw themselves; for their scenes, use "
                "view");
    }
    const auto [frames, differing_pixels] =
        is_page(plan) ? make_page(context.console, replay, game, footage, plan, plan_page(arguments, replay))
                      : make_film(context.console, replay, footage, plan);
    const bool same =
        footage.doubt().empty() && differing_pixels == 0 && (!against || against->doubt().empty());
    const std::uint32_t rate = replay.header().tick_rate;
    if (arguments.has("json")) {
        Json report = Json::object();
        report.set("file", plan.output.string())
            .set("frames", frames)
            .set("from", plan.from)
            .set("to", plan.to);
        if (against) report.set("differing_pixels", differing_pixels);
        context.console.print_json(report.set("ok", same));
    } else {
        context.console.print(plan.output.string() + ": " +
                              (plan.still ? "" : std::to_string(frames) + " frames, up to ") +
                              tick_text(plan.to, rate) +
                              (against ? "; pixels that differ: " + std::to_string(differing_pixels) : ""));
    }
    if (against && !against->doubt().empty()) context.console.warn("with --against: " + against->doubt());
    if (footage.doubt().empty()) return same ? Status::passed : Status::differs;
    context.console.warn(replay.path().string() + ": " + footage.doubt());
    for (const std::string& change : footage.changes())
        context.console.warn("since the recording: " + change);
    return Status::differs;
}

}  // namespace

Command render_command() {
    return {
        .name = "render",
        .summary = "Draw a tick as a PNG, or a stretch as a video, a GIF or a web page",
        .description =
            "Draws FILE with no window. The output's extension chooses between a PNG of one tick, a video "
            "with its sound, a GIF, and "
            "one web page with the video, the input, the events and chosen fields. All but a PNG need "
            "ffmpeg. A scene needs a display, such as that of xvfb-run. A replay "
            "made with record --scenes needs no game.",
        .syntax = {{{"FILE"}},
                   {{"output", "FILE", "The .png, .gif, .mp4, .webm, .mkv, .mov or .html to write.",
                     Occurs::once, 'o'},
                    {"tick", "N", "The tick of a PNG. Default: the last."},
                    {"from", "TICK", "Where a video starts. Default: the first tick."},
                    {"to", "TICK", "Where a video ends. Default: the last tick."},
                    {"fps", "N", "Frames a second. Default: 30, or 25 for a GIF, which takes at most 50."},
                    {"field", "PATH", "A field for a page to show, as query takes it.", Occurs::any_number},
                    {"size", "WxH",
                     "In pixels, each from 16 to 4096. Default: 1280x720, or 960x540 for a page."},
                    {"player", "N", "Whom to follow, and whose sight and HUD to show. Default: 0."},
                    {"no-fog", "", "Show what that player does not see too."},
                    {"at", "X,Y", "Look at this point instead of following."},
                    {"span", "METRES", "How much the picture covers from top to bottom."},
                    {"top-down", "", "Look straight down."},
                    {"scene", "", "Draw the scene of a game that also has a picture of its own."},
                    {"against", "COMMAND",
                     "A second build, whose own picture goes beside the first, with the pixels that differ "
                     "marked."},
                    looks_option(),
                    exec_option(),
                    threads_option(),
                    timeout_option(),
                    force_option(),
                    json_option()}},
        .examples = {"match.replay --tick 450 -o shot.png",
                     "match.replay --from 300 --to 450 --size 640x360 -o fight.gif",
                     "match.replay -o match.html"},
        .run = run_render,
    };
}

}  // namespace lockstep::cli
