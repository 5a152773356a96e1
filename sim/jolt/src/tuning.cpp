// What a game may change of a living constraint: its limits, friction, springs and motors. Jolt's state has
// none of it.

#include "core.hpp"
//
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PulleyConstraint.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

#include "streams.hpp"

namespace lockstep::jolt {
namespace {

void set_tuning(JPH::HingeConstraint& hinge, const JPH::HingeConstraintSettings& to) {
    hinge.SetLimits(to.mLimitsMin, to.mLimitsMax);
    hinge.SetLimitsSpringSettings(to.mLimitsSpringSettings);
    hinge.SetMaxFrictionTorque(to.mMaxFrictionTorque);
    hinge.GetMotorSettings() = to.mMotorSettings;
}

void set_tuning(JPH::SliderConstraint& slider, const JPH::SliderConstraintSettings& to) {
    slider.SetLimits(to.mLimitsMin, to.mLimitsMax);
    slider.SetLimitsSpringSettings(to.mLimitsSpringSettings);
    slider.SetMaxFrictionForce(to.mMaxFrictionForce);
    slider.GetMotorSettings() = to.mMotorSettings;
}

void set_tuning(JPH::DistanceConstraint& rope, const JPH::DistanceConstraintSettings& to) {
    rope.SetDistance(to.mMinDistance, to.mMaxDistance);
    rope.SetLimitsSpringSettings(to.mLimitsSpringSettings);
}

void set_tuning(JPH::PulleyConstraint& pulley, const JPH::PulleyConstraintSettings& to) {
    pulley.SetLength(to.mMinLength, to.mMaxLength);
}

void set_tuning(JPH::SwingTwistConstraint& joint, const JPH::SwingTwistConstraintSettings& to) {
    joint.SetNormalHalfConeAngle(to.mNormalHalfConeAngle);
    joint.SetPlaneHalfConeAngle(to.mPlaneHalfConeAngle);
    joint.SetTwistMinAngle(to.mTwistMinAngle);
    joint.SetTwistMaxAngle(to.mTwistMaxAngle);
    joint.SetMaxFrictionTorque(to.mMaxFrictionTorque);
    joint.GetSwingMotorSettings() = to.mSwingMotorSettings;
    joint.GetTwistMotorSettings() = to.mTwistMotorSettings;
}

void set_tuning(JPH::SixDOFConstraint& joint, const JPH::SixDOFConstraintSettings& to) {
    using Axis = JPH::SixDOFConstraintSettings::EAxis;
    const auto three = [](const float* first) { return JPH::Vec3(first[0], first[1], first[2]); };
    joint.SetTranslationLimits(three(to.mLimitMin), three(to.mLimitMax));
    joint.SetRotationLimits(three(to.mLimitMin + Axis::RotationX), three(to.mLimitMax + Axis::RotationX));
    for (int i = 0; i < Axis::Num; ++i) {
        const auto axis = static_cast<Axis>(i);
        joint.SetMaxFriction(axis, to.mMaxFriction[i]);
        joint.GetMotorSettings(axis) = to.mMotorSettings[i];
        if (i < Axis::NumTranslation) joint.SetLimitsSpringSettings(axis, to.mLimitsSpringSettings[i]);
    }
}

template <class Constraint, class Settings>
void tune_if(JPH::Constraint& constraint, const JPH::ConstraintSettings& settings) {
    if (const auto* own = JPH::DynamicCast<Settings>(&settings))
        set_tuning(static_cast<Constraint&>(constraint), *own);
}

JPH::Ref<JPH::ConstraintSettings> read_settings(ByteView bytes) {
    Stream stream(bytes);
    return value_of(JPH::ConstraintSettings::sRestoreFromBinaryState(stream), "a constraint");
}

/// Whether tuning alone leads from the one to the other. It is tried on copies, which Jolt's rounding changes
/// alike.
bool is_only_tuned(const JPH::TwoBodyConstraint& constraint, ByteView first, ByteView now) {
    const auto copy_with = [&](ByteView bytes) -> JPH::Ref<JPH::Constraint> {
        return static_cast<const JPH::TwoBodyConstraintSettings&>(*read_settings(bytes))
            .Create(*constraint.GetBody1(), *constraint.GetBody2());
    };
    const JPH::Ref<JPH::Constraint> tuned = copy_with(first);
    tune(*tuned, now);
    return settings_now(*tuned) == settings_now(*copy_with(now));
}

}  // namespace

Bytes settings_now(const JPH::Constraint& constraint) {
    // Those of a path say how far along it the body is.
    if (constraint.GetSubType() == JPH::EConstraintSubType::Path) return {};
    const JPH::Ref<JPH::ConstraintSettings> settings = constraint.GetConstraintSettings();
    settings->mEnabled = true;
    return written_by([&](Stream& stream) { settings->SaveBinaryState(stream); });
}

void tune(JPH::Constraint& constraint, ByteView settings) {
    const JPH::Ref<JPH::ConstraintSettings> to = read_settings(settings);
    constraint.SetConstraintPriority(to->mConstraintPriority);
    constraint.SetNumVelocityStepsOverride(to->mNumVelocityStepsOverride);
    constraint.SetNumPositionStepsOverride(to->mNumPositionStepsOverride);
    tune_if<JPH::HingeConstraint, JPH::HingeConstraintSettings>(constraint, *to);
    tune_if<JPH::SliderConstraint, JPH::SliderConstraintSettings>(constraint, *to);
    tune_if<JPH::DistanceConstraint, JPH::DistanceConstraintSettings>(constraint, *to);
    tune_if<JPH::PulleyConstraint, JPH::PulleyConstraintSettings>(constraint, *to);
    tune_if<JPH::SwingTwistConstraint, JPH::SwingTwistConstraintSettings>(constraint, *to);
    tune_if<JPH::SixDOFConstraint, JPH::SixDOFConstraintSettings>(constraint, *to);
}

Bytes savable_settings(const LiveConstraint& live) {
    Bytes now = settings_now(*live.constraint);
    if (now == live.first_settings) return now;
    if (live.constraint->GetType() == JPH::EConstraintType::TwoBodyConstraint &&
        is_only_tuned(static_cast<const JPH::TwoBodyConstraint&>(*live.constraint), live.first_settings, now))
        return now;
    throw Error("the " + std::string(live.constraint->GetConstraintSettings()->GetRTTI()->GetName()) +
                " of Jolt's constraint " + std::to_string(live.recipe.id.number) +
                " have changed in more than a joint's limits, friction, springs and motors, which cannot be "
                "saved; remove it and add another");
}

}  // namespace lockstep::jolt
