#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/snapshot.hpp>

namespace lockstep::viewer {

/// One line of the inspector.
struct FieldRow {
    /// Such as `runners[2].speed`, or for an entity `Weapon.spread`.
    std::string path;
    std::string text;
    /// Set if the field can be plotted.
    std::optional<double> number;
};

struct FieldRows {
    std::vector<FieldRow> rows;
    /// Whether the limit left some out.
    bool more = false;
};

/// The fields of `entity`, if it exists; without one, those of the state apart from its entities.
/// `scene`, of the same tick, may say where the entity's fields are.
FieldRows inspect(const Snapshot& snapshot, std::optional<Entity> entity, std::size_t limit = 2000,
                  const Scene* scene = nullptr);

/// The number at the `path` of a `FieldRow`, if there is one.
std::optional<double> number_at(const Snapshot& snapshot, std::optional<Entity> entity,
                                const std::string& path, const Scene* scene = nullptr);

struct PlotRequest {
    std::optional<Entity> entity;
    std::string path;
    Tick from = 0;
    Tick to = 0;
};

/// One field over time, sampled evenly.
struct Plot {
    static constexpr Tick most_samples = 1024;

    PlotRequest request;
    Tick stride_ticks = 1;
    /// Value `i` is that of tick `request.from + i * stride_ticks`; NaN where the field does not exist.
    std::vector<double> values;
    bool done = false;
    /// Why it ended early, if it did.
    std::string failure;
};

}  // namespace lockstep::viewer
