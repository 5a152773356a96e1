#pragma once

/// Resources, levels and settings from TOML files. See docs/reference/content.md.

#include <map>
#include <vector>

#include <lockstep/sim/content/elements.hpp>
#include <lockstep/sim/content/files.hpp>
#include <lockstep/sim/content/level.hpp>
#include <lockstep/sim/content/resource.hpp>
#include <lockstep/sim/content/specs.hpp>
#include <lockstep/sim/content/state_names.hpp>
#include <lockstep/sim/world.hpp>

namespace lockstep {

/// Adds `Origin`, `Tag`, the `Content` service, and a start function that spawns the level's placements, and
/// runs its wires. Calling it again does nothing.
void add_content(Rules& rules);

/// A service: the setup's content with its overrides, read by the field lists of the rules.
class Content {
public:
    /// Checks every resource and level, and throws `Error` at the first mistake.
    explicit Content(const World& world);

    /// The setup's level; if it names none, the first by name, or else an empty one.
    const Level& level() const { return level_; }

    /// Null if there is no such resource.
    const Resource* find(Name resource) const;
    /// Throws `Error` if there is no such resource.
    const Resource& at(Name resource) const;
    const std::map<Name, Resource>& resources() const { return resources_; }

    /// The values of a `Rules::settings` type for this level.
    template <class T>
    const T& settings() const {
        return *settings_[rules_->all_settings().index_of<T>()].template items<T>();
    }

    /// The values of a `Rules::spec` type. Take the view once, outside a loop.
    template <class T>
    Specs<T> specs() const {
        return Specs<T>(specs_[rules_->specs().index_of<T>()]);
    }

    /// The settings, and under `resources` the specs of each, for tools.
    Snapshot constants() const;

    /// The rules' names, and every name that the content uses.
    const NameTable& names() const { return names_; }
    /// For a script, whose states are checked with these.
    const loading::StateNames& state_names() const { return state_names_; }

private:
    const Rules* rules_;
    NameTable names_;
    loading::StateNames state_names_;
    Level level_;
    std::map<Name, Resource> resources_;
    std::vector<detail::ConstantTable> settings_;
    std::vector<detail::ConstantTable> specs_;
};

/// As `World::spawn`, with the resource's elements and then `overrides`. Throws `Error` for an unknown one.
template <class... Elements>
Entity spawn(World& world, Name resource, const Elements&... overrides) {
    return world.spawn(world.service<Content>().at(resource).blueprint, overrides...);
}

/// The spec that the entity's resource gives, or else a default `T`.
template <class T>
const T& spec_of(const World& world, Entity entity) {
    const Origin* origin = world.get<Origin>(entity);
    return world.service<Content>().specs<T>()[origin != nullptr ? *origin : Origin{}];
}

/// The first living entity with this `Tag`, or none. It looks at every tagged entity.
Entity find_tagged(const World& world, Name name);

}  // namespace lockstep
