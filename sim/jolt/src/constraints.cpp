// Constraints and vehicles. A new one is made from its recipe too, so that it is exactly what a load would
// make.

#include "core.hpp"
//
#include <Jolt/Core/Factory.h>

#include "streams.hpp"

namespace lockstep {
namespace {

using jolt::Stream;
using jolt::written_by;

/// The wheels go apart from the rest, since Jolt 5.5 crashes when it reads them.
void write_vehicle(Stream& stream, JPH::VehicleConstraintSettings settings) {
    const auto wheels = std::exchange(settings.mWheels, {});
    settings.SaveBinaryState(stream);
    stream.Write(static_cast<std::uint32_t>(wheels.size()));
    for (const JPH::WheelSettings* wheel : wheels) {
        stream.Write(wheel->GetRTTI()->GetHash());
        wheel->SaveBinaryState(stream);
    }
}

void read_wheels(Stream& stream, JPH::VehicleConstraintSettings& settings) {
    std::uint32_t count = 0;
    for (stream.Read(count); count > 0; --count) {
        std::uint32_t hash = 0;
        stream.Read(hash);
        const JPH::RTTI* type = JPH::Factory::sInstance->Find(hash);
        if (type == nullptr) throw Error("a vehicle's wheel is of a type that Jolt's factory does not know");
        settings.mWheels.emplace_back(static_cast<JPH::WheelSettings*>(type->CreateObject()))
            ->RestoreBinaryState(stream);
    }
}

/// What a constraint may read of a body as it is made. An anchor that Jolt chooses depends on the masses.
void write_moment(Stream& stream, const JPH::PhysicsSystem& system, const JPH::Body& body) {
    system.SaveBodyState(body, stream);
    if (const JPH::MotionProperties* motion = body.GetMotionPropertiesUnchecked())
        stream.Write(motion->GetInverseMassUnchecked());
}

void read_moment(Stream& stream, JPH::PhysicsSystem& system, JPH::Body& body) {
    system.RestoreBodyState(body, stream);
    if (JPH::MotionProperties* motion = body.GetMotionPropertiesUnchecked()) {
        float inverse_mass = 0;
        stream.Read(inverse_mass);
        motion->SetInverseMass(inverse_mass);
    }
}

}  // namespace

void JoltPhysics::Core::OnStep(const JPH::PhysicsStepListenerContext& context) {
    for (const auto& [number, live] : constraints) {
        if (live.constraint->GetSubType() != JPH::EConstraintSubType::Vehicle) continue;
        JPH::PhysicsStepListener& vehicle = static_cast<JPH::VehicleConstraint&>(*live.constraint);
        vehicle.OnStep(context);
    }
}

Bytes JoltPhysics::Core::moment_of(JPH::BodyID first, JPH::BodyID second) const {
    return written_by([&](Stream& stream) {
        write_moment(stream, system, body(first));
        if (!second.IsInvalid()) write_moment(stream, system, body(second));
    });
}

void JoltPhysics::Core::create_constraint(jolt::ConstraintRecipe recipe) {
    Stream stream(recipe.settings);
    const auto settings =
        jolt::value_of(JPH::ConstraintSettings::sRestoreFromBinaryState(stream), "a constraint");
    JPH::Body& first = body(recipe.first);
    JPH::Ref<JPH::Constraint> made;
    if (const auto* joint = JPH::DynamicCast<JPH::TwoBodyConstraintSettings>(settings.GetPtr())) {
        made =
            joint->Create(first, recipe.second.IsInvalid() ? JPH::Body::sFixedToWorld : body(recipe.second));
    } else {
        auto& whole = static_cast<JPH::VehicleConstraintSettings&>(*settings);
        read_wheels(stream, whole);
        auto* vehicle = new JPH::VehicleConstraint(first, whole);
        made = vehicle;
        vehicle->SetVehicleCollisionTester(
            new JPH::VehicleCollisionTesterCastCylinder(first.GetObjectLayer()));
    }
    system.AddConstraint(made);
    const std::uint32_t number = recipe.id.number;
    constraints[number] = {std::move(recipe), made, jolt::settings_now(*made)};
}

void JoltPhysics::Core::recreate_constraint(const jolt::ConstraintRecipe& recipe) {
    const auto go_to = [&](ByteView moment) {
        Stream stream(moment);
        read_moment(stream, system, body(recipe.first));
        if (!recipe.second.IsInvalid()) read_moment(stream, system, body(recipe.second));
    };
    const Bytes now = moment_of(recipe.first, recipe.second);
    go_to(recipe.body_states);
    create_constraint(recipe);
    go_to(now);
}

ConstraintId JoltPhysics::Core::add_constraint(Bytes settings, JPH::BodyID first, JPH::BodyID second) {
    if (first == second) throw Error("a Jolt constraint needs two different bodies");
    const ConstraintId id{last_constraint + 1};
    create_constraint({id, first, second, std::move(settings), moment_of(first, second)});
    last_constraint = id.number;
    return id;
}

ConstraintId JoltPhysics::add_constraint(const JPH::TwoBodyConstraintSettings& settings, JPH::BodyID first,
                                         JPH::BodyID second) {
    const std::string_view type = settings.GetRTTI()->GetName();
    if (type == "GearConstraintSettings" || type == "RackAndPinionConstraintSettings")
        throw Error(
            "a gear or a rack and pinion cannot be saved, since Jolt does not tell which constraints it "
            "refers to");
    const ConstraintId id = core_->add_constraint(
        written_by([&](Stream& stream) { settings.SaveBinaryState(stream); }), first, second);
    constraint(id)->SetUserData(settings.mUserData);
    return id;
}

ConstraintId JoltPhysics::add_vehicle(const JPH::VehicleConstraintSettings& settings, JPH::BodyID body) {
    if (settings.mController == nullptr || !core_->body(body).IsDynamic())
        throw Error("a Jolt vehicle needs a controller and a dynamic body");
    const ConstraintId id =
        core_->add_constraint(written_by([&](Stream& stream) { write_vehicle(stream, settings); }), body, {});
    constraint(id)->SetUserData(settings.mUserData);
    return id;
}

void JoltPhysics::remove_constraint(ConstraintId id) {
    JPH::Constraint* found = constraint(id);
    if (found == nullptr) throw Error("Jolt's constraint " + std::to_string(id.number) + " is gone");
    core_->system.RemoveConstraint(found);
    core_->constraints.erase(id.number);
}

JPH::Constraint* JoltPhysics::constraint(ConstraintId id) const {
    const auto found = core_->constraints.find(id.number);
    return found != core_->constraints.end() ? found->second.constraint.GetPtr() : nullptr;
}

JPH::VehicleConstraint* JoltPhysics::vehicle(ConstraintId id) const {
    JPH::Constraint* found = constraint(id);
    const bool is_vehicle = found != nullptr && found->GetSubType() == JPH::EConstraintSubType::Vehicle;
    return is_vehicle ? static_cast<JPH::VehicleConstraint*>(found) : nullptr;
}

}  // namespace lockstep
