#include <algorithm>

#include <lockstep/sim/content/files.hpp>

#include "commands/commands.hpp"
#include "report/bundles.hpp"
#include "support/controls.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

constexpr std::size_t most_markers_shown = 20;
constexpr std::size_t most_files_shown = 20;

std::vector<std::pair<std::string, std::uint64_t>> size_parts(const ReplaySizes& sizes) {
    return {{"header", sizes.header},       {"inputs", sizes.inputs}, {"hashes", sizes.hashes},
            {"keyframes", sizes.keyframes}, {"states", sizes.states}, {"scenes", sizes.scenes},
            {"markers", sizes.markers},     {"other", sizes.other},   {"total", sizes.total}};
}

Json info_json(const Replay& replay) {
    const ReplayHeader& header = replay.header();
    Json overrides = Json::object();
    for (const auto& [key, value] : header.setup.overrides) overrides.set(key, value);
    Json content = Json::array();
    for (const auto& [path, text] : header.setup.content) {
        content.push(Json::object().set("path", path).set("bytes", std::uint64_t{text.size()}));
    }
    Json markers = Json::array();
    for (const Marker& marker : replay.markers()) {
        markers.push(
            Json::object().set("tick", marker.tick).set("name", marker.name).set("text", marker.text));
    }
    Json bytes = Json::object();
    for (const auto& [part, size] : size_parts(replay.sizes())) bytes.set(part, size);

    Json report = Json::object();
    report.set("file", replay.path().string()).set("format", replay.format_version());
    report.set("game", header.game).set("version", header.version).set("build", header.build);
    Json revisions = Json::object();
    for (const auto& [part, revision] : header.revisions) revisions.set(part, revision.number);
    report.set("revisions", revisions);
    report.set("seed", header.setup.seed)
        .set("level", header.setup.level)
        .set("players", header.setup.players);
    report.set("player_names", header.player_names).set("overrides", overrides).set("content", content);
    report.set("content_hash", hash_text(content_hash(header.setup.content)));
    report.set("controls", controls_json(header.controls)).set("tick_rate", header.tick_rate);
    report.set("commands", command_signatures(header.commands));
    report.set("ticks", replay.ticks())
        .set("first_tick", replay.first_tick())
        .set("last_tick", replay.last_tick());
    report.set("from_snapshot", header.from_snapshot).set("hash_interval", header.hash_interval);
    report.set("last_hash", hash_text(replay.hash(replay.last_tick()).value()));
    report.set("complete", replay.complete()).set("pending_inputs", replay.pending_inputs());
    report.set("keyframes", replay.keyframe_ticks()).set("markers", markers).set("bytes", bytes);
    return report;
}

void print_content(Console& console, const ContentFiles& files) {
    std::uint64_t bytes = 0;
    for (const auto& [path, text] : files) bytes += text.size();
    console.print_row("content", count_text(files.size(), "file") + ", " + count_text(bytes, "byte") +
                                     ", hash " + hash_text(content_hash(files)));
    std::size_t shown = 0;
    for (const auto& [path, text] : files) {
        if (shown++ == most_files_shown) return console.print_row("", "and more, which --json lists");
        console.print_row("", path);
    }
}

void print_setup(Console& console, const ReplayHeader& header) {
    const Setup& setup = header.setup;
    console.print_row("seed", std::to_string(setup.seed));
    console.print_row("level", setup.level);
    console.print_row("players", std::to_string(setup.players));
    for (std::size_t slot = 0; slot < header.player_names.size(); ++slot) {
        console.print_row("player " + std::to_string(slot), header.player_names[slot]);
    }
    if (!setup.content.empty()) print_content(console, setup.content);
    for (const auto& [key, value] : setup.overrides) console.print_row("set", key + '=' + value);
    console.print_row("controls", controls_text(header.controls));
    if (!header.commands.empty())
        console.print_row("commands", list_text(command_signatures(header.commands)));
}

std::string keyframes_text(const std::vector<Tick>& ticks) {
    if (ticks.empty()) return "none";
    if (ticks.size() == 1) return "1, at tick " + std::to_string(ticks.front());
    return std::to_string(ticks.size()) + ", from tick " + std::to_string(ticks.front()) + " to " +
           std::to_string(ticks.back());
}

void print_timeline(Console& console, const Replay& replay) {
    const ReplayHeader& header = replay.header();
    console.print_row("ticks",
                      std::to_string(replay.ticks()) + " (" + time_text(replay.ticks(), header.tick_rate) +
                          " at " + std::to_string(header.tick_rate) + " Hz), from " +
                          (header.from_snapshot ? "a snapshot of " : "") + "tick " +
                          std::to_string(replay.first_tick()) + " to " + std::to_string(replay.last_tick()));
    console.print_row("complete", replay.complete() ? "yes" : "no");
    if (replay.pending_inputs() > 0)
        console.print_row("pending", count_text(replay.pending_inputs(), "input") + " with no hash");
    if (header.hash_interval > 1)
        console.print_row("hashes", "every " + count_text(header.hash_interval, "tick"));
    console.print_row("last hash", hash_text(replay.hash(replay.last_tick()).value()));
    console.print_row("keyframes", keyframes_text(replay.keyframe_ticks()));

    const std::vector<Marker> markers = replay.markers();
    for (std::size_t i = 0; i < std::min(markers.size(), most_markers_shown); ++i) {
        const Marker& marker = markers[i];
        console.print_row("marker", tick_text(marker.tick, header.tick_rate) + ' ' + marker.name +
                                        (marker.text.empty() ? "" : ": ") + marker.text);
    }
    if (markers.size() > most_markers_shown) {
        console.print_row(
            "", "and " + std::to_string(markers.size() - most_markers_shown) + " more, which --json lists");
    }
}

void print_info(Console& console, const Replay& replay) {
    const ReplayHeader& header = replay.header();
    console.print(replay.path().string());
    console.print_row("format", std::to_string(replay.format_version()));
    console.print_row("game", header.game);
    console.print_row("version", header.version);
    console.print_row("build", header.build);
    std::vector<std::string> revisions;
    revisions.reserve(header.revisions.size());
    for (const auto& [part, revision] : header.revisions)
        revisions.push_back(part + ' ' + std::to_string(revision.number));
    console.print_row("revisions", list_text(revisions));
    print_setup(console, header);
    print_timeline(console, replay);
    std::vector<std::string> parts;
    for (const auto& [part, size] : size_parts(replay.sizes()))
        parts.push_back(part + ' ' + std::to_string(size));
    console.print_row("bytes", list_text(parts));
}

Status run_info(const Context& context) {
    const std::string path = context.arguments.text("FILE");
    const std::optional<Bundle> bundle = is_bundle(path) ? std::optional(open_bundle(path)) : std::nullopt;
    const Replay replay = bundle ? bundle->right : open_replay(context.console, path);
    if (context.arguments.has("json")) {
        Json json = info_json(replay);
        if (bundle) json.set("desync", desync_json(*bundle));
        context.console.print_json(json);
    } else {
        print_info(context.console, replay);
        if (bundle) print_desync(context.console, *bundle);
    }
    return Status::passed;
}

}  // namespace

Command info_command() {
    return {
        .name = "info",
        .summary = "Describe a replay",
        .description =
            "Shows the build that recorded FILE, its setup, controls, players, markers, keyframes and sizes. "
            "For a desync bundle, also the tick and who differs. Needs no game.",
        .syntax = {{{"FILE"}}, {json_option()}},
        .examples = {"match.replay", "match.replay --json | jq .bytes.inputs"},
        .run = run_info,
    };
}

}  // namespace lockstep::cli
