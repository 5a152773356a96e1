#pragma once

#include <lockstep/jolt/physics.hpp>
//
#include <map>

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsStepListener.h>

namespace lockstep {
namespace jolt {

/// All that makes a constraint again. Jolt can give a living one's settings only after rounding, so these are
/// the ones that it was made with. They may be in world space, so the bodies' states of that moment are kept
/// too.
struct ConstraintRecipe {
    ConstraintId id;
    JPH::BodyID first;
    JPH::BodyID second;
    Bytes settings;
    Bytes body_states;

    friend bool operator==(const ConstraintRecipe&, const ConstraintRecipe&) = default;
    LOCKSTEP_FIELDS(id, first, second, settings, body_states)
};

struct LiveConstraint {
    ConstraintRecipe recipe;
    JPH::Ref<JPH::Constraint> constraint;
    /// What `settings_now` gave when it was made.
    Bytes first_settings;
};

/// The settings that Jolt's own state leaves out.
Bytes settings_now(const JPH::Constraint& constraint);
/// The same. Throws `Error` unless `tune` can make them of the first ones.
Bytes savable_settings(const LiveConstraint& live);
/// Gives a joint the limits, friction, springs and motors of those settings.
void tune(JPH::Constraint& constraint, ByteView settings);

}  // namespace jolt

struct JoltPhysics::Core final : JPH::PhysicsStepListener {
    explicit Core(const JoltOptions& chosen);

    /// Steps the vehicles in the order of their ids. Jolt's own order would depend on what has been loaded.
    void OnStep(const JPH::PhysicsStepListenerContext& context) override;

    /// Throws `Error` if it is gone.
    JPH::Body& body(JPH::BodyID id) const;
    JPH::Body& create_body(JPH::BodyID id, const JPH::BodyCreationSettings& settings,
                           JPH::EActivation activation);
    void destroy_body(JPH::BodyID id);
    /// The bodies must be in the recipe's states.
    void create_constraint(jolt::ConstraintRecipe recipe);
    void recreate_constraint(const jolt::ConstraintRecipe& recipe);
    ConstraintId add_constraint(Bytes settings, JPH::BodyID first, JPH::BodyID second);
    /// The `body_states` of a recipe that is made now.
    Bytes moment_of(JPH::BodyID first, JPH::BodyID second) const;
    void expect_no_strangers() const;

    JoltOptions options;
    JPH::BroadPhaseLayerInterfaceTable trees;
    JPH::ObjectLayerPairFilterTable layer_pairs;
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilter> tree_filter;
    std::unique_ptr<JPH::JobSystem> jobs;
    std::unique_ptr<JPH::TempAllocator> scratch;
    JPH::PhysicsSystem system;

    /// By index; invalid where there is none. Jolt's own choice of ids is not in its state, so it is made
    /// here: the lowest free index, with the next sequence number for that.
    std::vector<JPH::BodyID> ids;
    Bytes next_sequences;
    /// No lower index is free.
    std::size_t first_free = 0;
    std::map<std::uint32_t, jolt::LiveConstraint> constraints;
    std::uint32_t last_constraint = 0;
    std::uint32_t bodies_since_optimising = 0;
};

}  // namespace lockstep
