#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/bisect/draws.hpp>
#include <lockstep/replay/bisect/write.hpp>
#include <lockstep/replay/note.hpp>
#include <lockstep/replay/state/diff.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep {

/// How two states differ, in words for people.
struct FieldDifferences : StateDiff {
    /// The `Origin.resource` or else the `Visual.look` of the entities that differ and have one.
    std::map<Entity, std::string> entity_names;
    /// How the field lists differ, which alone can change every hash.
    std::vector<std::string> schema_changes;
};

/// Compares two states and names their entities.
FieldDifferences compare_states(const Snapshot& a, const Snapshot& b, DiffOptions options = {});

/// What differs, such as "guard #13  Health.damage": any entity, by its name in `fields`, and the path.
std::string subject_of(const Difference& difference, const FieldDifferences& fields = {});

/// An exception, a crash or a hang within a step.
struct SystemFailure {
    std::string system;
    std::string message;
    /// Whether the game's process died, and if a debugger could tell, where.
    bool crashed = false;
    Stack stack;
};

/// What a debugger makes of the fields that differ. All is empty if it was not asked.
struct Culprit {
    std::optional<FieldWrite> write;
    std::optional<WriteOrigin> origin;
    /// Why one of them is missing.
    std::optional<Note> obstacle;
};

/// Some systems of a step, by position. The first of all is `step`.
struct SystemSpan {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// Where two runs of one step part.
struct StepDifference {
    /// The first system whose state or draws differ, or that failed. `step` is all that is outside systems.
    std::string system;
    SourcePlace place;
    /// Both are true unless the two sides list other systems.
    bool a_runs_it = true;
    bool b_runs_it = true;
    /// Nothing if a side lists no fields, or failed before the states differed.
    std::optional<FieldDifferences> fields;
    /// The system after which `fields` were compared: `system`, or a later one if that only drew differently
    /// or the states were over the budget.
    std::string fields_after;
    std::vector<DrawDifference> draws;
    std::optional<SystemFailure> failure_a;
    std::optional<SystemFailure> failure_b;
    /// From `system` to `fields_after`, in each side.
    SystemSpan span_a;
    SystemSpan span_b;
    Culprit culprit;
};

struct StepOptions {
    DiffOptions diff;
    /// For each side's states between systems, which are kept as compressed differences.
    std::size_t budget_bytes = std::size_t{128} << 20;
    /// Whether to look for the culprit, if both sides are in processes of their own.
    bool debugger = true;
};

/// Steps `a` and then `b`, which are at the same tick, and tells where they part. Nothing if they do not. A
/// side that throws is a result, and must not be stepped again.
std::optional<StepDifference> explain_step(Simulation& a, Simulation& b, const TickInput& input,
                                           const StepOptions& options = {});

}  // namespace lockstep
