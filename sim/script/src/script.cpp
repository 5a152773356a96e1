#include <string_view>

#include <lockstep/script/script.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world/outcome.hpp>

#include "lua.hpp"
#include "mission.hpp"

namespace lockstep {
namespace {

/// Empty until the level's placements are made, and for good in a level without a script.
struct MissionService {
    explicit MissionService(const World& /*world*/) {}
    std::unique_ptr<script::Mission> mission;
};

/// Of the library that is loaded, which may be newer than the headers. Its text begins
/// "$LuaVersion: Lua 5.4.4  Copyright".
std::string lua_release() {
    const std::string text = lua_ident;
    const std::size_t start = text.find("Lua ");
    return text.substr(start, text.find("  ") - start);
}

}  // namespace

void add_scripts(Rules& rules, ScriptOptions options) {
    add_content(rules);
    add_outcome(rules);
    rules.revision("scripts", {2,
                               "a whole fixed number equals its integer, also as a key, and resource() gives "
                               "a placement's resource as written"});
    rules.library(lua_release());
    rules.content_kind(".lua");
    rules.global<script::Memory>("script");
    rules.stream("script");
    rules.service<MissionService>();

    rules.start([shared = std::make_shared<const ScriptOptions>(std::move(options))](World& world) {
        if (world.service<Content>().level().script.empty()) return;
        auto& mission = world.service<MissionService>().mission;
        mission = std::make_unique<script::Mission>(world, shared);
        mission->start();
    });
    rules.system("script", [](World& world) {
        if (const auto& mission = world.service<MissionService>().mission) mission->step();
    });
    rules.on_any([](World& world, Entity target, std::uint32_t type, const void* event) {
        if (const auto& mission = world.service<MissionService>().mission)
            mission->deliver(target, type, event);
    });
    rules.scene([](const World& world, Scene& scene) {
        for (const auto& [name, entry] : world.global<script::Memory>().hud)
            scene.add_hud(std::nullopt, name, entry.value, entry.text);
    });
}

}  // namespace lockstep
