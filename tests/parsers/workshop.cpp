#include <lockstep/script/script.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/attachment.hpp>
#include <lockstep/sim/world/controller.hpp>

#include "formats/yard.hpp"
#include "parsers/games.hpp"

namespace lockstep::parsers {
namespace {

struct WorkshopPad {
    Axis<-1, 1> push;
    LOCKSTEP_FIELDS(push)
};

struct Tool {
    std::int8_t wear = 0;
    std::uint64_t serial = 0;
    Angle turn;
    TagRef rack;
    LOCKSTEP_FIELDS(wear, serial, turn, rack)
};

struct Maker {
    Fixed pace;
    ResourceRef makes;
    LOCKSTEP_FIELDS(pace, makes)
};

struct Bell {
    std::int32_t strokes = 1;
    LOCKSTEP_FIELDS(strokes)
};

constexpr const char* workshop_toml = R"([settings]
pace = 2
[resource.post]
Pose = {}
Visual.look = "post"
States = {}
Bones.bones = [{ name = "arm", pose.position = [0, 0, 1] }]
Collider = { shape = "box", size = [0.5, 0.25], off_in = ["open"] }
[resource.cart]
base = "post"
Body.mass = 7e1
Controller.driver = "player"
Tool = { wear = -3, serial = 0xff, turn = 22.5, makes = "post" } # a comment
[resource.plate]
base = "post"
Visual = false
Collider.trigger = true
[level.hall]
walls = [{ from = [-8, -4], to = [8, -4], thickness = 1, height = 2 }]
spawn_points = [{ name = "start", at = [0, 1, 0], heading = 90 }]
[level.shop]
base = "hall"
script = "shop.lua"
wires = [
  { from = "plate", on = "TriggerEntered", to = "cart", send = "Bell", with.strokes = 2 },
  { from = "cart", on = "Bell", to = "plate", spawn = "post", count = 2, radius = 3, delay = 2, once = true },
  { from = "cart", on = "Bell", set.Tool.wear = 1 },
  { from = "cart", on = "Bell", state = "open", delay = 9 },
]
place = [{ resource = "plate", name = "plate" }, { resource = "cart", name = "cart", at = [0.1, 0] }]
[level.'back room']
[[level.'back room'.place]]
resource = "cart"
Tool.pace = 1_0.5
)";

constexpr const char* workshop_lua = R"(local SIZES = { 2, 3 } --[[ long
comment ]]
function start()
  state.cart = find("cart")
  spawn("post", { at = { 4, 0 }, name = "spare", Tool = { wear = 4 } })
  state.notes = { "it's", [[long]], fixed("1.5") / 3, [true] = { 0x10 } }
  after(1, "ring", { n = #SIZES })
end
function ring(arg)
  for i, size in ipairs(SIZES) do send(state.cart, "Bell", { strokes = size // i + random(1, 3) }) end
  table.sort(entities("Pose"), function(a, b) return position(a).x < position(b).x end)
  hud("note", string.format("%d %s", arg.n, string.upper(state.notes[1]) .. "\n"))
  after(20, "ring", arg)
end
function on.Bell(e, bell)
  set(e, "Tool.turn", math.sqrt(bell.strokes) * get(e, "Tool.wear"))
  if not in_state(e, "open") and is_a(e, "post") then show("ding", e, { loud = 1 }) end
end
function on_tick()
  for key, value in pairs(state.notes) do state.last = tostring(key) end
  if tick() > 99 then finish("won") end
end
)";

}  // namespace

Game fixtures_game() { return yard::game(); }

Game workshop() {
    Rules rules;
    add_content(rules);
    rules.element<Controller>("Controller");
    rules.element<Tool>("Tool");
    rules.spec<Maker>("Tool");
    rules.settings<Maker>();
    rules.event<Bell>("Bell");
    rules.system("drive", [](World& world) {
        world.each<const Controller, Body>([&](const Controller& controller, Body& body) {
            if (controller.driver != Driver::player) return;
            body.velocity.x = world.service<Content>().settings<Maker>().pace *
                              world.input().get<WorkshopPad>(controller.player).push;
        });
    });
    add_physics(rules, {.walls = [](const World& world) { return world.service<Content>().level().walls; }});
    add_attachments(rules);
    // Low limits keep an endless script quick.
    add_scripts(rules, {.limits = {.instructions = 20'000,
                                   .instructions_per_tick = 100'000,
                                   .spawns_per_tick = 100,
                                   .events_per_tick = 100}});
    return make_game<WorkshopPad>({.name = "workshop",
                                   .levels = {"shop"},
                                   .content = {{"shop.toml", workshop_toml}, {"shop.lua", workshop_lua}},
                                   .events = {"ding"}},
                                  std::move(rules));
}

}  // namespace lockstep::parsers
