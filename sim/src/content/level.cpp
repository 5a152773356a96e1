#include <lockstep/sim/base/suggest.hpp>

#include "content/loader.hpp"
#include "content/scalars.hpp"

namespace lockstep::loading {
namespace {

constexpr std::size_t most_level_items = 100'000;

void check_level_list(const Node& list) {
    if (!list.is(Node::Form::array))
        list.refuse(list.key, "an array of tables: [{ ... }], or [[level.NAME." + list.key + "]]");
    if (list.items.size() > most_level_items)
        list.refuse(list.key, "at most " + std::to_string(most_level_items));
}

void require_key(const Node& table, const std::string& what, const std::string& key) {
    if (table.find(key) == nullptr)
        table.place.fail("this " + what + " has no '" + key + "'; add " + key + " = [x, y]");
}

std::vector<Wall> read_walls(const Node& list, const Binder& binder) {
    constexpr FieldBounds size_bounds{Fixed::from_raw(1), 1000};
    const Layout layout("wall", plain_type<Wall>(),
                        {{"wall.from.x", coordinate_bounds},
                         {"wall.from.y", coordinate_bounds},
                         {"wall.to.x", coordinate_bounds},
                         {"wall.to.y", coordinate_bounds},
                         {"wall.thickness", size_bounds},
                         {"wall.height", size_bounds}});
    std::vector<Wall> walls;
    walls.reserve(list.items.size());
    for (const Node& table : list.items) {
        Bytes encoded = layout.defaults;
        binder.write(table.expect(Node::Form::table, "a wall"), layout, encoded);
        require_key(table, "wall", "from");
        require_key(table, "wall", "to");
        walls.push_back(from_bytes<Wall>(encoded));
    }
    return walls;
}

std::vector<SpawnPoint> read_spawn_points(const Node& list, const Binder& binder) {
    std::vector<SpawnPoint> points;
    for (const Node& table : list.items) {
        SpawnPoint& point = points.emplace_back();
        for (const Node& item : table.expect(Node::Form::table, "a spawn point").items) {
            if (item.key == "name") {
                point.name = binder.name(item.expect(Node::Form::string, "name").text, item.place);
            } else if (item.key != "at" && item.key != "heading") {
                item.refuse_key("a spawn point", {"name", "at", "heading"});
            }
        }
        require_key(table, "spawn point", "at");
        point.pose = read_pose(table, {});
    }
    return points;
}

std::string read_script_path(const Node& path, const ContentFiles& files) {
    if (path.expect(Node::Form::string, "script").text.empty() || files.contains(path.text)) return path.text;
    std::vector<std::string> paths;
    for (const auto& file : files) paths.push_back(file.first);
    path.place.fail("the content has no file " + quote(path.text) + "; " + suggest(path.text, paths));
}

}  // namespace

void read_level(const Node& level, const Library& library, Loaded& out) {
    const Binder binder(library.resource_nodes, out.names);
    for (const Node& item : level.items) {
        if (item.key == "script") {
            out.level.script = read_script_path(item, library.files);
        } else if (item.key == "walls") {
            check_level_list(item);
            out.level.walls = read_walls(item, binder);
        } else if (item.key == "spawn_points") {
            check_level_list(item);
            out.level.spawn_points = read_spawn_points(item, binder);
        } else if (item.key == "place") {
            check_level_list(item);
            read_placements(item, library, out);
        } else if (item.key == "wires") {
            check_level_list(item);
        } else if (const Layout* settings = find_layout(library.layouts.settings, item.key)) {
            binder.write(item, *settings, out.settings[settings->index]);
        } else if (item.key != "base") {
            std::vector<std::string> choices{"base", "script", "walls", "spawn_points", "place", "wires"};
            add_layout_names(library.layouts.settings, choices);
            item.refuse_key("level " + quote(level.key), choices);
        }
    }
}

}  // namespace lockstep::loading
