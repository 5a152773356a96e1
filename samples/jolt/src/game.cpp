// A game whose physics is Jolt's. Jolt has y up, and a car faces +z.

#include <lockstep/jolt/physics.hpp>
//
#include <charconv>
#include <deque>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <yard/game.hpp>

#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/struct_game.hpp>

namespace yard {
namespace {

using namespace lockstep;
using JPH::BodyID;
using JPH::RVec3;

constexpr Tick reload_ticks = 10;
constexpr Tick shot_life = 45;
/// The chain breaks after this many seconds.
constexpr Tick chain_life = 20 * default_tick_rate;
constexpr std::uint32_t most_crates = 5000;

struct Pad {
    Axis<-100, 100> x, y;
    bool fire = false;
    LOCKSTEP_FIELDS(x, y, fire)
};

struct Car {
    BodyID body;
    ConstraintId vehicle;
    Tick loaded_at = 0;
    LOCKSTEP_FIELDS(body, vehicle, loaded_at)
};

struct Shot {
    BodyID body;
    Tick gone_at = 0;
    LOCKSTEP_FIELDS(body, gone_at)
};

JPH::BodyCreationSettings moving(const JPH::Shape* shape, RVec3 position, float kilograms) {
    JPH::BodyCreationSettings body(shape, position, JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic,
                                   JoltPhysics::moving);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = kilograms;
    return body;
}

std::uint32_t crate_count(const Setup& setup) {
    const auto given = setup.overrides.find("crates");
    if (given == setup.overrides.end()) return 60;
    const std::string& text = given->second;
    std::uint32_t count = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (fault != std::errc() || end != text.data() + text.size() || count > most_crates)
        throw Error("crates must be a whole number from 0 to " + std::to_string(most_crates));
    return count;
}

struct Yard {
    Engine<JoltPhysics> physics;
    Tick now = 0;
    std::vector<Car> cars;
    std::deque<Shot> shots;
    std::vector<BodyID> crates;
    /// The last is the weight.
    std::vector<BodyID> chain;
    ConstraintId weak_link;
    LOCKSTEP_FIELDS(physics, now, cars, shots, crates, chain, weak_link)

    explicit Yard(const Setup& setup) {
        physics->add_body({new JPH::BoxShape({500, 1, 500}), RVec3(0, -1, 0), JPH::Quat::sIdentity(),
                           JPH::EMotionType::Static, JoltPhysics::still});
        stack_crates(crate_count(setup), Random(setup.seed, "crates"));
        hang_chain();
        for (std::uint32_t player = 0; player < setup.players; ++player)
            add_car(RVec3(static_cast<float>(player) * 4 - 2, 1, -9));
    }

    /// In stacks of five, six stacks to a row.
    void stack_crates(std::uint32_t count, Random random) {
        const JPH::Ref<JPH::Shape> box = new JPH::BoxShape({0.5F, 0.5F, 0.5F});
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t stack = i / 5;
            const std::uint32_t row = stack / 6;
            const float askew = static_cast<float>(random.between(-10, 10)) / 100;
            const RVec3 position(static_cast<float>(stack % 6) * 1.5F - 3.75F + askew,
                                 static_cast<float>(i % 5) + 0.5F, static_cast<float>(row) * 1.5F);
            crates.push_back(physics->add_body(moving(box, position, 20)));
        }
    }

    /// It starts level, and so swings into the stacks.
    void hang_chain() {
        constexpr int links = 6;
        const RVec3 hook(0, 8.5F, -2);
        JPH::HingeConstraintSettings hinge;
        hinge.mPoint1 = hinge.mPoint2 = hook;
        hinge.mHingeAxis1 = hinge.mHingeAxis2 = JPH::Vec3::sAxisX();
        hinge.mNormalAxis1 = hinge.mNormalAxis2 = JPH::Vec3::sAxisY();
        for (int i = 0; i <= links; ++i) {
            const RVec3 joint = hook - JPH::Vec3(0, 0, static_cast<float>(i));
            const BodyID body = i < links ? physics->add_body(moving(new JPH::BoxShape({0.1F, 0.1F, 0.4F}),
                                                                     joint - JPH::Vec3(0, 0, 0.5F), 40))
                                          : physics->add_body(moving(new JPH::SphereShape(0.7F),
                                                                     joint - JPH::Vec3(0, 0, 0.8F), 300));
            JPH::PointConstraintSettings point;
            point.mPoint1 = point.mPoint2 = joint;
            const ConstraintId id = i == 0 ? physics->add_constraint(hinge, body)
                                           : physics->add_constraint(point, chain.back(), body);
            if (i == links / 2) weak_link = id;
            chain.push_back(body);
        }
    }

    void add_car(RVec3 position) {
        const JPH::Ref<JPH::Shape> shape =
            new JPH::OffsetCenterOfMassShape(new JPH::BoxShape({0.9F, 0.3F, 2}), {0, -0.3F, 0});
        const BodyID body = physics->add_body(moving(shape, position, 1200));
        JPH::VehicleConstraintSettings vehicle;
        for (const float along : {1.4F, -1.4F}) {
            for (const float across : {0.9F, -0.9F}) {
                auto* wheel = new JPH::WheelSettingsWV;
                wheel->mPosition = {across, -0.2F, along};
                wheel->mRadius = 0.4F;
                wheel->mWidth = 0.3F;
                wheel->mMaxSteerAngle = along > 0 ? JPH::DegreesToRadians(30) : 0;
                vehicle.mWheels.emplace_back(wheel);
            }
        }
        auto* controller = new JPH::WheeledVehicleControllerSettings;
        controller->mDifferentials.resize(1);
        controller->mDifferentials[0].mLeftWheel = 0;
        controller->mDifferentials[0].mRightWheel = 1;
        vehicle.mController = controller;
        cars.push_back({body, physics->add_vehicle(vehicle, body)});
    }

    void fire(Car& car) {
        const JPH::RMat44 place = physics->bodies().GetWorldTransform(car.body);
        JPH::BodyCreationSettings shot =
            moving(new JPH::SphereShape(0.3F), place * JPH::Vec3(0, 1, 2.5F), 30);
        const float speed = physics->bodies().GetLinearVelocity(car.body).Length() * 0.7F + 18.3F;
        shot.mLinearVelocity = place.GetAxisZ() * speed;
        shots.push_back({physics->add_body(shot), now + shot_life});
        car.loaded_at = now + reload_ticks;
    }

    void step(const TickInput& input) {
        ++now;
        begin_system("drive");
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            const auto pad = input.get<Pad>(player);
            Car& car = cars[player];
            auto& driver =
                static_cast<JPH::WheeledVehicleController&>(*physics->vehicle(car.vehicle)->GetController());
            driver.SetDriverInput(static_cast<float>(pad.y) / 100, static_cast<float>(pad.x) / 100, 0, 0);
            if (pad.y != 0) physics->bodies().ActivateBody(car.body);
            if (pad.fire && now >= car.loaded_at) fire(car);
        }
        begin_system("wear");
        for (; !shots.empty() && shots.front().gone_at <= now; shots.pop_front())
            physics->remove_body(shots.front().body);
        if (now == chain_life) {
            physics->remove_constraint(std::exchange(weak_link, {}));
            physics->bodies().ActivateBodies(chain.data(), static_cast<int>(chain.size()));
        }
        begin_system("jolt");
        physics->step(1.0F / default_tick_rate, 4);
    }

    /// Drives at the stacks, and wanders off.
    void bot(std::uint32_t player, Random& random, TickInput& input) const {
        const JPH::RMat44 place = physics->bodies().GetWorldTransform(cars[player].body);
        const JPH::Vec3 to_stacks(place.InversedRotationTranslation() * RVec3::sZero());
        const std::int32_t wander = random.between(-30, 30);
        const bool shoots = random.below(4) == 0;
        input.set(player, Pad{(to_stacks.GetX() > 0 ? -70 : 70) + wander, 50, shoots});
    }

    void validate(const Setup& setup) const {
        const auto has_vehicle = [&](const Car& car) { return physics->vehicle(car.vehicle) != nullptr; };
        if (cars.size() != setup.players || !std::ranges::all_of(cars, has_vehicle))
            throw Error("a player has no car");
    }

    void scene(Scene& out) const {
        constexpr std::string_view path = "state.physics";
        for (const BodyID crate : crates) physics->show(out, crate, "crate", path);
        for (const BodyID link : chain)
            physics->show(out, link, link == chain.back() ? Label("weight") : Label("link"), path);
        for (const Shot& shot : shots) physics->show(out, shot.body, "shot", path);
        for (std::uint32_t player = 0; player < cars.size(); ++player) {
            out.set_avatar(player, physics->show(out, cars[player].body, "car", path).id);
            for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
                const JPH::RMat44 place =
                    physics->vehicle(cars[player].vehicle)
                        ->GetWheelWorldTransform(wheel, JPH::Vec3::sAxisY(), JPH::Vec3::sAxisX());
                // Past the index of any body.
                out.add_entity({2 * most_crates + 4 * player + wheel, 1}, "wheel",
                               JoltPhysics::pose_of(place));
            }
        }
    }
};

}  // namespace

Game game() {
    return make_game<Yard, Pad>({.name = "jolt", .max_players = 4, .settings = {"crates"}, .looks = looks()});
}

}  // namespace yard
