#include <lockstep/sim/math/pose.hpp>

#include "reference.hpp"

namespace lockstep::test {
namespace {

static_assert(std::has_unique_object_representations_v<Pose> && std::is_aggregate_v<Pose>);

long double exact_length(Vec3 v) { return std::hypot(steps(v.x), steps(v.y), steps(v.z)); }

TEST(Vector, OperatorsWorkOnEachComponent) {
    EXPECT_EQ((Vec2{1, 2} + Vec2{3, 5} * 2 - Vec2{1, 1}), (Vec2{6, 11}));
    EXPECT_EQ((0.5_fx * -Vec3{2, 4, 6} + Vec3{3, 6, 12} / 3), (Vec3{0, 0, 1}));
    EXPECT_EQ(lerp(Vec3{0, 2, 4}, Vec3{2, 6, 0}, 0.5_fx), (Vec3{1, 4, 2}));
    EXPECT_EQ(dot(Vec3{1, 2, 3}, Vec3{4, -5, 6}), 12);
    EXPECT_EQ(cross(Vec2{2, 0}, Vec2{1, 3}), 6);
    EXPECT_EQ(cross(Vec3{1, 2, 3}, Vec3{4, 5, 7}), (Vec3{-1, 5, -3}));
    EXPECT_EQ(perpendicular({2, 1}), (Vec2{-1, 2}));
}

TEST(Vector, NothingOverflowsAcrossTheWorld) {
    const Vec3 corner{16000, 16000, 16000};
    EXPECT_EQ(distance_squared(-corner.xy(), corner.xy()), 2'048'000'000);
    EXPECT_GT(distance_squared(-corner, corner), square(fixed_max));
    EXPECT_LT(dot(2 * corner, -2 * corner), -square(fixed_max));
    EXPECT_EQ(distance(-corner, corner), fixed_max);
    EXPECT_EQ(distance(Vec2{-9000, -12000}, Vec2{9000, 12000}), 30000);
}

TEST(Vector, LengthIsCorrectlyRounded) {
    EXPECT_TRUE(holds([](Fixed x, Fixed y, Fixed z) {
        RC_ASSERT(steps_off(length(Vec3{x, y, z}), std::min(exact_length({x, y, z}), steps(fixed_max))) <
                  0.5001L);
    }));
}

TEST(Vector, NormalizedIsWithinOneStepAtEveryScale) {
    EXPECT_TRUE(holds([](Fixed x, Fixed y, Fixed z) {
        RC_PRE(x != 0);
        const long double scale = 65536 / exact_length({x, y, z});
        const Vec3 unit = normalized(Vec3{x, y, z});
        RC_ASSERT(std::max({steps_off(unit.x, steps(x) * scale), steps_off(unit.y, steps(y) * scale),
                            steps_off(unit.z, steps(z) * scale)}) < 0.51L);
    }));
    EXPECT_EQ(normalized(Vec2{}), Vec2{});
    EXPECT_EQ(normalized(Vec2{fixed_step, fixed_step}), direction(45_deg));
    EXPECT_EQ(normalized(Vec2{fixed_min, fixed_min}), direction(225_deg));
}

TEST(Vector, ClampLengthShortensOnlyWhatIsTooLong) {
    EXPECT_EQ(clamp_length(Vec2{3, 4}, 6), (Vec2{3, 4}));
    EXPECT_EQ(clamp_length(Vec2{3000, -4000}, 500), (Vec2{300, -400}));
    EXPECT_EQ(clamp_length(Vec3{2, 4, 4}, 3), (Vec3{1, 2, 2}));
    EXPECT_EQ(clamp_length(Vec2{3, 4}, 0), Vec2{});
}

TEST(Vector, RotationAddsToTheHeading) {
    EXPECT_EQ(rotate(Vec2{16000, 3}, 90_deg), (Vec2{-3, 16000}));
    EXPECT_TRUE(holds([](Angle a, Angle b) { RC_ASSERT(heading(rotate(direction(a) * 100, b)) == a + b); }));
}

TEST(Quat, GivesEveryHeadingBack) {
    for (int raw = 0; raw < 65536; ++raw) {
        const Angle angle = Angle::from_raw(raw);
        ASSERT_EQ(heading(Quat::from_heading(angle)), angle);
        ASSERT_LE(distance(forward(Quat::from_heading(angle)), direction(angle)), 3 * fixed_step);
    }
}

TEST(Quat, QuarterTurnsAreExactAndRightHanded) {
    const Vec3 v{1000, 2000, 3000};
    EXPECT_EQ(rotate(Quat{}, v), v);
    EXPECT_EQ(rotate(Quat::from_axis_angle({1, 0, 0}, 90_deg), v), (Vec3{1000, -3000, 2000}));
    EXPECT_EQ(rotate(Quat::from_axis_angle({0, 1, 0}, 90_deg), v), (Vec3{3000, 2000, -1000}));
    EXPECT_EQ(rotate(Quat::from_heading(90_deg), v), (Vec3{-2000, 1000, 3000}));
}

TEST(Quat, ProductRotatesByOneAndThenTheOther) {
    EXPECT_TRUE(holds([](Fixed x, Fixed y, Fixed z, Fixed w, Angle angle) {
        const Quat a = normalized(Quat{x, y, z, w});
        const Quat b = Quat::from_axis_angle(normalized(Vec3{1, -2, 3}), angle);
        const Vec3 v{3, 4, -5};
        RC_ASSERT(distance(rotate(a * b, v), rotate(a, rotate(b, v))) < 0.002_fx);
        RC_ASSERT(distance(rotate(conjugate(a), rotate(a, v)), v) < 0.002_fx);
        RC_ASSERT(distance(forward(a), rotate(a, {1, 0, 0}).xy()) < 0.0001_fx);
    }));
}

TEST(Quat, NormalizesAnyValue) {
    EXPECT_EQ(normalized(Quat{0, 0, 0, 0}), Quat{});
    EXPECT_EQ(normalized(Quat{fixed_min, fixed_min, fixed_min, fixed_min}),
              (Quat{-0.5_fx, -0.5_fx, -0.5_fx, -0.5_fx}));
}

TEST(Pose, ComposePlacesARiderOnItsCarrier) {
    const Pose turret =
        compose({{10, 20, 0}, Quat::from_heading(90_deg)}, {{2, 0, 1}, Quat::from_heading(45_deg)});
    EXPECT_EQ(turret.position, (Vec3{10, 22, 1}));
    EXPECT_EQ(heading(turret.rotation), 135_deg);
}

}  // namespace
}  // namespace lockstep::test
