#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <lockstep/replay/state/diff.hpp>
#include <lockstep/viewer/inspector.hpp>

namespace lockstep::viewer {

/// One line of a tree.
struct TreeRow {
    enum class Fold : std::uint8_t { leaf, closed, open, heading };

    std::uint32_t depth = 0;
    Fold fold = Fold::leaf;
    std::string label;
    std::string text;
    /// What the other side has, in a row of the differences.
    std::optional<std::string> other_text;
    /// Whether anything in it differs from the other side.
    bool differs = false;
    /// Its path is empty if the row is no field of the state: a heading, a constant, or a range of items.
    FieldRef field;
    /// From the top of the state.
    std::string top_path;
    bool is_number = false;
    /// The entity that it is, or refers to.
    Entity link;
    /// What `StateTree::toggle` knows it by.
    std::string key;
};

/// A state as rows that fold. A long list folds into ranges of items, and those into ranges again, so the
/// cost of the rows does not grow with the state. What is open stays so from tick to tick, and from entity to
/// entity.
class StateTree {
public:
    /// The most rows directly under one.
    static constexpr std::size_t most_children = 100;
    static constexpr std::size_t most_matches = 500;

    struct Subject {
        const Snapshot& state;
        const Scene& scene;
        std::optional<Entity> entity;
        /// From the other side. They come first.
        std::span<const Difference> differences = {};
        /// As `Simulation::constants`. They come last; for an entity, only those of its resource.
        const Snapshot* constants = nullptr;
        /// If it is not empty, the rows are the fields whose paths contain it, whatever the case.
        std::string filter = {};
    };

    void read(const Subject& subject);
    const std::vector<TreeRow>& rows() const { return rows_; }
    /// Takes effect in the next `read`.
    void toggle(const TreeRow& row);

private:
    /// The keys of the rows that are not as they are at first.
    std::set<std::string> toggled_;
    std::vector<TreeRow> rows_;
};

/// Whether `words` contain what was typed into a search box, whatever the case.
bool matches_search(std::string_view words, std::string_view typed);

}  // namespace lockstep::viewer
