#include "wording.hpp"

#include <cmath>

#include <fmt/format.h>

#include <lockstep/sim/base/number_in.hpp>

namespace lockstep::viewer {
namespace {

const char* state_text(const Session& session) {
    if (session.takeover) return session.moving() ? "in control" : "branch paused";
    if (session.playback.seek_progress()) return "seeking";
    if (!session.moving()) return "paused";
    return session.playback.reverse() ? "reversing" : "playing";
}

}  // namespace

std::string clock_text(const Session& session, Tick tick) {
    const std::uint64_t tenths = std::uint64_t{tick} * 10 / session.header().tick_rate;
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::optional<Tick> tick_in(const Session& session, std::string_view text) {
    if (text.find(':') == std::string_view::npos) return loading::number_in<Tick>(text);
    double seconds = 0;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = text.find(':', start);
        seconds = seconds * 60 + loading::number_in<double>(text.substr(start, end - start)).value_or(NAN);
    }
    const double tick = std::round(seconds * session.header().tick_rate);
    return tick >= 0 && tick <= UINT32_MAX ? std::optional(static_cast<Tick>(tick)) : std::nullopt;
}

std::string entity_text(const Session& session, Entity entity) {
    std::string_view look = "entity";
    for (const SceneEntity& each : session.scene().entities) {
        if (each.id == entity) look = session.scene().names.text(each.look);
    }
    return fmt::format("{} #{}", look, entity.index);
}

std::string window_title(const Session& session) {
    return fmt::format(
        "{}{} - tick {} - {}{} - Lockstep viewer", session.playback.replay().path().filename().string(),
        session.editing.unsaved(session.playback) ? " (edited)" : "", session.tick(), state_text(session),
        session.selected ? " - " + entity_text(session, session.selected) : "");
}

}  // namespace lockstep::viewer
