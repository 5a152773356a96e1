// From clicks and keys to orders. It knows the match only through its player's scene.

#include <map>
#include <memory>

#include "frontier.hpp"

namespace frontier {
namespace {

constexpr std::array<std::string_view, 3> making_keys{"q", "w", "e"};

/// What a look stands for.
struct Piece {
    std::string name;
    Kind kind;
    Fixed radius;
    /// Nothing for scenery.
    std::optional<std::uint32_t> player;
    bool site = false;

    bool is_building() const { return kind.speed == 0; }
};

class Console {
public:
    explicit Console(const World& world) : reach_(world.global<Sight>().reach) {
        for (const auto& [name, resource] : world.service<Content>().resources()) {
            const Piece piece{std::string(world.names().text(name)), kind_called(world, name),
                              radius_of_kind(world, name)};
            pieces_[name] = piece;
            for (std::uint32_t player = 0; player < max_players; ++player) {
                for (const bool site : {false, true}) {
                    Piece& owned =
                        pieces_[Name(piece.name + (site ? "_site_" : "_") + std::string(teams[player]))] =
                            piece;
                    owned.player = player;
                    owned.site = site;
                }
            }
        }
    }

    std::vector<Order> press(const Press& press, const Scene& scene) {
        look_at(press.player, scene);
        const std::string& key = press.source;
        if (key == "mouse_right")
            return std::exchange(placing_, {}) || std::exchange(aiming_, false) ? Orders()
                                                                                : send(press, false);
        if (key == "mouse_left") return click(press, scene);
        if (key == "a") {
            aiming_ = !selected_.empty();
            placing_ = {};
        }
        if (key == "x") return to_each_selected([](Entity id) { return Cancel{id}; });
        if (key == "space")
            select_where([](const Piece& piece) { return !piece.is_building() && piece.kind.load == 0; });
        if (key.size() == 1 && key[0] >= '0' && key[0] <= '9') {
            std::vector<Entity>& group = groups_[key[0] - '0'];
            (press.ctrl ? group : selected_) = press.ctrl ? selected_ : group;
        }
        const auto slot = static_cast<std::size_t>(std::ranges::find(making_keys, key) - making_keys.begin());
        return slot < making_keys.size() ? make(slot) : Orders();
    }

    void release(const Release& release, const Scene& scene) {
        if (release.source != "mouse_left" || std::exchange(click_spent_, false)) return;
        look_at(release.player, scene);
        std::vector<Entity> chosen = release.dragged ? release.boxed : std::vector{release.entity};
        std::erase_if(chosen, [&](Entity id) { return !is_mine(id); });
        // A box takes buildings only if it holds no unit.
        const auto building = [&](Entity id) { return seen_.at(id)->is_building(); };
        if (!std::ranges::all_of(chosen, building)) std::erase_if(chosen, building);
        if (!release.shift) selected_.clear();
        for (const Entity id : chosen) {
            if (std::erase(selected_, id) == 0 || release.dragged) selected_.push_back(id);
        }
        if (release.ctrl && chosen.size() == 1) {
            const Piece* like = seen_.at(chosen[0]);
            select_where([&](const Piece& piece) { return &piece == like; });
        }
    }

    Markup draw(const Press& pointer, const Scene& scene) {
        look_at(pointer.player, scene);
        Markup markup{.selected = selected_,
                      .minimap = Markup::Minimap{{-reach_, -reach_}, {reach_, reach_}}};
        if (selected_.empty()) return markup;
        const Piece& leader = *seen_.at(selected_[0]);
        markup.caption = selected_.size() == 1 ? leader.name : std::to_string(selected_.size()) + " selected";
        for (std::size_t slot = 0; slot < making_keys.size(); ++slot) {
            if (const Piece* made = product(slot)) {
                markup.buttons.push_back({made->name, std::string(making_keys[slot]),
                                          std::to_string(made->kind.cost) + " ore",
                                          made->kind.cost <= ore_in(scene)});
            }
        }
        if (!leader.is_building()) markup.buttons.push_back({"attack", "a"});
        if (leader.is_building() && product(0) != nullptr) markup.buttons.push_back({"cancel", "x"});
        if (aiming_) markup.caption = "click where to attack";
        if (placing_) {
            markup.caption = "click to build, right click to stop";
            markup.ghosts.push_back(
                {placing_, {with_z(pointer.ground, 0)}, can_place(pointer.ground, scene)});
        }
        return markup;
    }

private:
    using Orders = std::vector<Order>;

    void look_at(std::uint32_t player, const Scene& scene) {
        player_ = player;
        seen_.clear();
        for (const SceneEntity& entity : scene.entities) {
            if (const auto piece = pieces_.find(entity.look); piece != pieces_.end())
                seen_[entity.id] = &piece->second;
        }
        std::erase_if(selected_, [&](Entity id) { return !is_mine(id); });
        if (selected_.empty()) placing_ = {};
    }

    bool is_mine(Entity id) const { return seen_.contains(id) && seen_.at(id)->player == player_; }

    template <class Test>
    void select_where(Test fits) {
        selected_.clear();
        for (const auto& [id, piece] : seen_) {
            if (piece->player == player_ && fits(*piece)) selected_.push_back(id);
        }
    }

    template <class Make>
    Orders to_each_selected(Make make_order) const {
        Orders orders;
        for (const Entity id : selected_) {
            if (seen_.at(id)->is_building()) orders.emplace_back(make_order(id));
        }
        return orders;
    }

    /// What the first of the selection makes on that key, or null.
    const Piece* product(std::size_t slot) const {
        if (selected_.empty() || seen_.at(selected_[0])->site) return nullptr;
        const Name kind = seen_.at(selected_[0])->kind.makes[slot].resource;
        return kind ? &pieces_.at(kind) : nullptr;
    }

    Orders make(std::size_t slot) {
        const Piece* made = product(slot);
        if (made == nullptr) return {};
        if (!made->is_building())
            return to_each_selected([&](Entity id) { return Train{id, Name(made->name)}; });
        placing_ = Name(made->name);
        aiming_ = false;
        return {};
    }

    Orders click(const Press& press, const Scene& scene) {
        click_spent_ = placing_ || aiming_;
        if (std::exchange(aiming_, false)) return send(press, true);
        if (!placing_ || !can_place(press.ground, scene)) return {};
        return {Build{selected_, press.shift ? placing_ : std::exchange(placing_, {}), press.ground}};
    }

    /// Each order replaces the one before for those who can follow it, so the rest of the selection comes
    /// along.
    Orders send(const Press& press, bool fight) const {
        if (selected_.empty()) return {};
        Orders orders{Move{selected_, press.ground, fight}};
        if (!seen_.contains(press.entity)) return orders;
        const Piece& target = *seen_.at(press.entity);
        if (target.player && target.player != player_) {
            orders.emplace_back(Attack{selected_, press.entity});
        } else if (target.site || target.name == "ore") {
            orders.emplace_back(Work{selected_, press.entity});
        }
        return orders;
    }

    std::int64_t ore_in(const Scene& scene) const {
        for (const HudValue& value : scene.hud) {
            if (value.player == player_ && value.name == Name("ore")) return value.value.raw / Fixed::raw_one;
        }
        return 0;
    }

    /// A guess at `has_room`, which has the last word.
    bool can_place(Vec2 at, const Scene& scene) const {
        const Piece& building = pieces_.at(placing_);
        const Fixed room = building.radius + building_margin;
        if (!scene.who_sees(at, UINT8_MAX - 1).has(player_) || std::max(abs(at.x), abs(at.y)) > reach_ - room)
            return false;
        return building.kind.cost <= ore_in(scene) &&
               std::ranges::none_of(scene.entities, [&](const SceneEntity& entity) {
                   const auto other = seen_.find(entity.id);
                   return other != seen_.end() && other->second->is_building() && other->second->radius > 0 &&
                          distance(entity.pose.position.xy(), at) < room + other->second->radius;
               });
    }

    Fixed reach_;
    /// By look.
    std::map<Name, Piece> pieces_;
    std::map<Entity, const Piece*> seen_;
    std::uint32_t player_ = 0;
    std::vector<Entity> selected_;
    std::array<std::vector<Entity>, 10> groups_;
    Name placing_;
    bool aiming_ = false;
    /// The left button's press gave an order, so its release selects nothing.
    bool click_spent_ = false;
};

}  // namespace

Commander make_commander(const World& world) {
    // One for each player who may share the window.
    const auto consoles = std::make_shared<std::vector<Console>>(max_players, Console(world));
    Commander commander;
    commander.press = [consoles](const Press& press, const Scene& scene) {
        std::vector<Bytes> commands;
        for (const Order& order : consoles->at(press.player).press(press, scene))
            commands.push_back(to_bytes(order));
        return commands;
    };
    commander.release = [consoles](const Release& release, const Scene& scene) {
        consoles->at(release.player).release(release, scene);
        return std::vector<Bytes>();
    };
    commander.draw = [consoles](const Press& pointer, const Scene& scene) {
        return consoles->at(pointer.player).draw(pointer, scene);
    };
    commander.keys = {"click or drag: select; shift adds", "right click: move, harvest, attack",
                      "q, w, e: build or train", "a: attack on the way; space: the army",
                      "ctrl and a digit: make a group"};
    commander.free_camera = true;
    return commander;
}

}  // namespace frontier
