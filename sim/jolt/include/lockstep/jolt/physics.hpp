#pragma once

/// Jolt Physics as part of a state: `Engine<JoltPhysics>`. See docs/reference/engines.md.

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
//
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

#include <lockstep/sim/engine.hpp>
#include <lockstep/sim/scene.hpp>

#ifndef JPH_CROSS_PLATFORM_DETERMINISTIC
#error \
    "Lockstep: build Jolt with CROSS_PLATFORM_DETERMINISTIC, or each compiler and processor plays differently."
#endif

namespace boost::serialization {

/// Lets a `BodyID` be a field, in an element too.
template <class Archive>
void serialize(Archive& archive, JPH::BodyID& body, unsigned /*version*/) {
    static_assert(sizeof body == sizeof(JPH::uint32) && std::is_standard_layout_v<JPH::BodyID>);
    archive& make_nvp("id", reinterpret_cast<JPH::uint32&>(body));
}

}  // namespace boost::serialization

namespace lockstep {

struct JoltOptions {
    std::uint32_t max_bodies = 10'240;
    std::uint32_t max_body_pairs = 65'536;
    std::uint32_t max_contacts = 20'480;
    /// The number of object layers. Layer 0 is for what never moves. Any other two collide, unless they are
    /// `apart`.
    std::uint32_t layers = 2;
    std::vector<std::pair<JPH::ObjectLayer, JPH::ObjectLayer>> apart;
    /// Threads beside the caller's. No result depends on them.
    std::uint32_t workers = 0;
};

/// Names a constraint or a vehicle. A load may make each anew, so a state keeps this and never a pointer.
struct ConstraintId {
    /// 0 for none. No number is used twice.
    std::uint32_t number = 0;

    explicit operator bool() const { return number != 0; }
    friend bool operator==(ConstraintId, ConstraintId) = default;
    LOCKSTEP_FIELDS(number)
};

/// A `JPH::PhysicsSystem` whose save states are whole. Jolt's own hold only what a step changes; these also
/// hold which bodies and constraints there are, with their shapes and settings. So add and remove those only
/// through this class. Misuse throws `Error`.
class JoltPhysics {
public:
    static constexpr JPH::ObjectLayer still = 0;
    static constexpr JPH::ObjectLayer moving = 1;

    /// The first also sets Jolt up, unless the game has.
    explicit JoltPhysics(const JoltOptions& options = {});
    JoltPhysics(const JoltPhysics&) = delete;
    JoltPhysics& operator=(const JoltPhysics&) = delete;
    ~JoltPhysics();

    JPH::BodyID add_body(const JPH::BodyCreationSettings& settings,
                         JPH::EActivation activation = JPH::EActivation::Activate);
    /// Its constraints go with it.
    void remove_body(JPH::BodyID body);

    /// With no `second`, it joins `first` to the world.
    ConstraintId add_constraint(const JPH::TwoBodyConstraintSettings& settings, JPH::BodyID first,
                                JPH::BodyID second = {});
    /// Its wheels are cylinders that touch what its body's layer does.
    ConstraintId add_vehicle(const JPH::VehicleConstraintSettings& settings, JPH::BodyID body);
    void remove_constraint(ConstraintId id);

    /// Null if it is gone. The pointer lasts until the next load.
    JPH::Constraint* constraint(ConstraintId id) const;
    JPH::VehicleConstraint* vehicle(ConstraintId id) const;

    /// For forces, queries, listeners and all the rest.
    JPH::PhysicsSystem& system();
    const JPH::PhysicsSystem& system() const;
    JPH::BodyInterface& bodies() { return system().GetBodyInterfaceNoLock(); }
    const JPH::BodyInterface& bodies() const { return system().GetBodyInterfaceNoLock(); }

    /// Jolt wants a collision step for each sixtieth of a second. If a limit of `JoltOptions` is reached,
    /// which contacts it drops is not deterministic, so that throws.
    void step(float seconds, int collision_steps = 1);

    /// Adds a body to a scene, with its box as the size for a look that stretches, and its fields if `path`
    /// is that of this engine, such as "state.physics".
    SceneEntity& show(Scene& scene, JPH::BodyID body, Label look, std::string_view path = {}) const;
    /// The id under which `show` adds a body.
    static Entity entity_of(JPH::BodyID body) { return {body.GetIndex(), body.GetSequenceNumber() + 1U}; }
    /// Turns Jolt's y up into a scene's z up.
    static Pose pose_of(JPH::RMat44Arg transform);

    template <class Number>
    struct Triple {
        Number x = 0, y = 0, z = 0;
        LOCKSTEP_FIELDS(x, y, z)
    };
    struct Rotation {
        float x = 0, y = 0, z = 0, w = 1;
        LOCKSTEP_FIELDS(x, y, z, w)
    };
    struct BodyFields {
        /// Of its centre of mass.
        Triple<JPH::Real> position;
        Rotation rotation;
        Triple<float> velocity;
        Triple<float> angular_velocity;
        float friction = 0;
        float restitution = 0;
        float inverse_mass = 0;
        bool awake = false;
        std::uint8_t sequence = 0;
        LOCKSTEP_FIELDS(position, rotation, velocity, angular_velocity, friction, restitution, inverse_mass,
                        awake, sequence)
    };
    struct ConstraintFields {
        std::uint32_t number = 0;
        bool enabled = false;
        LOCKSTEP_FIELDS(number, enabled)
    };
    struct Fields {
        /// By `BodyID::GetIndex`.
        std::vector<std::optional<BodyFields>> bodies;
        std::vector<ConstraintFields> constraints;
        LOCKSTEP_FIELDS(bodies, constraints)
    };

    void read_fields(Fields& out) const;
    void save_state(Bytes& out) const;
    void load_state(ByteView bytes);

private:
    struct Core;

    std::unique_ptr<Core> core_;
};

}  // namespace lockstep
