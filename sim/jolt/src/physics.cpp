#include "core.hpp"
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/RegisterTypes.h>

#include <lockstep/sim/fields/path.hpp>

#include "streams.hpp"

namespace lockstep {
namespace {

constexpr std::uint32_t most_layers = 256;
constexpr std::uint32_t most_workers = 64;
/// A step takes what more it needs from the heap.
constexpr unsigned scratch_bytes = 16U << 20;
/// Bodies that are added one by one make a poor tree, which Jolt improves only a little on each step.
constexpr std::uint32_t bodies_worth_optimising = 64;

/// Before `main`, since a game may make a shape before its first engine. It may still set an allocator of its
/// own there.
[[maybe_unused]] const bool has_allocator = [] {
#ifndef JPH_DISABLE_CUSTOM_ALLOCATOR
    if (JPH::Allocate == nullptr) JPH::RegisterDefaultAllocator();
#endif
    return true;
}();

void set_jolt_up() {
    [[maybe_unused]] static const bool done = [] {
        if (JPH::Factory::sInstance != nullptr) return true;
        if (!JPH::VerifyJoltVersionID())
            throw Error("Jolt's library was built with other JPH_ macros than this program");
#ifndef JPH_DISABLE_CUSTOM_ALLOCATOR
        if (JPH::Allocate == nullptr) JPH::RegisterDefaultAllocator();
#endif
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
        return true;
    }();
}

void check_options(const JoltOptions& options) {
    const auto require = [](const char* name, std::uint32_t value, std::uint32_t least, std::uint32_t most) {
        if (value < least || value > most)
            throw Error(std::string("JoltOptions::") + name + " must be from " + std::to_string(least) +
                        " to " + std::to_string(most));
    };
    require("max_bodies", options.max_bodies, 1, JPH::BodyID::cMaxBodyIndex);
    require("max_body_pairs", options.max_body_pairs, 4, JPH::PhysicsSystem::cMaxBodyPairsLimit);
    require("max_contacts", options.max_contacts, 4, JPH::PhysicsSystem::cMaxContactConstraintsLimit);
    require("layers", options.layers, 2, most_layers);
    require("workers", options.workers, 0, most_workers);
    for (const auto& [a, b] : options.apart) require("apart", std::max(a, b), 0, options.layers - 1);
}

void check_layer(JPH::ObjectLayer layer, const JoltOptions& options) {
    if (layer >= options.layers)
        throw Error("a Jolt body is on layer " + std::to_string(layer) + ", and JoltOptions::layers is " +
                    std::to_string(options.layers));
}

std::unique_ptr<JPH::JobSystem> make_jobs(std::uint32_t workers) {
    if (workers == 0) return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
    auto pool = std::make_unique<JPH::JobSystemThreadPool>();
    pool->SetThreadInitFunction([](int /*thread*/) { DefaultFloatMode::set(); });
    pool->Init(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(workers));
    return pool;
}

template <class Vector>
auto triple_of(const Vector& vector) {
    return JoltPhysics::Triple<decltype(vector.GetX())>{vector.GetX(), vector.GetY(), vector.GetZ()};
}

template <class Vector>
Vec3 z_up(const Vector& vector) {
    return {Fixed::from_float(vector.GetX()), Fixed::from_float(-vector.GetZ()),
            Fixed::from_float(vector.GetY())};
}

}  // namespace

JoltPhysics::Core::Core(const JoltOptions& chosen)
    : options(chosen),
      trees(chosen.layers, 2),
      layer_pairs(chosen.layers),
      jobs(make_jobs(chosen.workers)),
      scratch(std::make_unique<JPH::TempAllocatorImplWithMallocFallback>(scratch_bytes)) {
    const auto layers = static_cast<JPH::ObjectLayer>(options.layers);
    for (JPH::ObjectLayer a = 0; a < layers; ++a) {
        trees.MapObjectToBroadPhaseLayer(a, JPH::BroadPhaseLayer(a == still ? 0 : 1));
        for (JPH::ObjectLayer b = moving; b < layers; ++b) layer_pairs.EnableCollision(a, b);
    }
    for (const auto& [a, b] : options.apart) layer_pairs.DisableCollision(a, b);
    tree_filter =
        std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees, 2, layer_pairs, options.layers);
    system.Init(options.max_bodies, 0, options.max_body_pairs, options.max_contacts, trees, *tree_filter,
                layer_pairs);
    system.AddStepListener(this);
}

JPH::Body& JoltPhysics::Core::body(JPH::BodyID id) const {
    JPH::Body* found = id.IsInvalid() ? nullptr : system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    if (found == nullptr)
        throw Error(id.IsInvalid() ? "a Jolt body's id is not set"
                                   : "Jolt's body " + std::to_string(id.GetIndex()) + " is gone");
    return *found;
}

JPH::Body& JoltPhysics::Core::create_body(JPH::BodyID id, const JPH::BodyCreationSettings& settings,
                                          JPH::EActivation activation) {
    check_layer(settings.mObjectLayer, options);
    JPH::Body* made = system.GetBodyInterfaceNoLock().CreateBodyWithID(id, settings);
    if (made == nullptr) {
        expect_no_strangers();
        throw Error("Jolt has room for only " + std::to_string(options.max_bodies) +
                    " bodies; raise JoltOptions::max_bodies");
    }
    system.GetBodyInterfaceNoLock().AddBody(id, activation);
    if (ids.size() <= id.GetIndex()) ids.resize(id.GetIndex() + 1);
    ids[id.GetIndex()] = id;
    ++bodies_since_optimising;
    return *made;
}

void JoltPhysics::Core::destroy_body(JPH::BodyID id) {
    if (body(id).IsInBroadPhase()) system.GetBodyInterfaceNoLock().RemoveBody(id);
    system.GetBodyInterfaceNoLock().DestroyBody(id);
    ids[id.GetIndex()] = {};
    first_free = std::min<std::size_t>(first_free, id.GetIndex());
}

void JoltPhysics::Core::expect_no_strangers() const {
    std::size_t count = 0;
    bool all_added = true;
    for (const JPH::BodyID id : ids) {
        if (id.IsInvalid()) continue;
        ++count;
        const JPH::Body* found = system.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (found != nullptr) check_layer(found->GetObjectLayer(), options);
        all_added = all_added && found != nullptr && found->IsInBroadPhase();
    }
    if (!all_added || count != system.GetNumBodies() || constraints.size() != system.GetConstraints().size())
        throw Error(
            "a body or a constraint was added or removed through Jolt itself, which a load cannot repeat; "
            "use those of JoltPhysics");
}

JoltPhysics::JoltPhysics(const JoltOptions& options) {
    set_jolt_up();
    check_options(options);
    core_ = std::make_unique<Core>(options);
}

JoltPhysics::~JoltPhysics() = default;

JPH::PhysicsSystem& JoltPhysics::system() { return core_->system; }
const JPH::PhysicsSystem& JoltPhysics::system() const { return core_->system; }

JPH::BodyID JoltPhysics::add_body(const JPH::BodyCreationSettings& settings, JPH::EActivation activation) {
    Core& core = *core_;
    JPH::BodyCreationSettings complete = settings;
    jolt::value_of(complete.ConvertShapeSettings(), "a body's shape");
    if (complete.mMotionType == JPH::EMotionType::Dynamic && !(complete.GetMassProperties().mMass > 0))
        throw Error("a dynamic Jolt body has no mass; its shape has no volume, as a mesh has none");
    while (core.first_free < core.ids.size() && !core.ids[core.first_free].IsInvalid()) ++core.first_free;
    const auto index = static_cast<std::uint32_t>(core.first_free);
    const JPH::BodyID id(index, index < core.next_sequences.size() ? core.next_sequences[index] : 0);
    core.create_body(id, complete, activation);
    core.next_sequences.resize(core.ids.size());
    ++core.next_sequences[index];
    return id;
}

void JoltPhysics::remove_body(JPH::BodyID body) {
    core_->body(body);
    for (auto at = core_->constraints.begin(); at != core_->constraints.end();) {
        const jolt::ConstraintRecipe& recipe = (at++)->second.recipe;
        if (recipe.first == body || recipe.second == body) remove_constraint(recipe.id);
    }
    core_->destroy_body(body);
}

void JoltPhysics::step(float seconds, int collision_steps) {
    if (!(seconds > 0) || collision_steps < 1)
        throw Error("a step of Jolt needs a time above 0, and a collision step");
    Core& core = *core_;
    core.expect_no_strangers();
    // So that a change which cannot be saved is refused on its own tick, and not at some later keyframe.
    for (const auto& [number, live] : core.constraints) jolt::savable_settings(live);
    if (std::exchange(core.bodies_since_optimising, 0) >= bodies_worth_optimising)
        core.system.OptimizeBroadPhase();
    if (core.system.Update(seconds, collision_steps, core.scratch.get(), core.jobs.get()) !=
        JPH::EPhysicsUpdateError::None)
        throw Error(
            "Jolt has run out of room for contacts; raise JoltOptions::max_contacts and max_body_pairs");
}

Pose JoltPhysics::pose_of(JPH::RMat44Arg transform) {
    const JPH::Quat turn = transform.GetQuaternion();
    const Vec3 axis = z_up(turn);
    return {z_up(transform.GetTranslation()), Quat{axis.x, axis.y, axis.z, Fixed::from_float(turn.GetW())}};
}

SceneEntity& JoltPhysics::show(Scene& scene, JPH::BodyID body, Label look, std::string_view path) const {
    const JPH::Body& shown = core_->body(body);
    const JPH::AABox box = shown.GetShape()->GetLocalBounds();
    SceneEntity& entity = scene.add_entity(
        entity_of(body), look, pose_of(shown.GetCenterOfMassTransform().PreTranslated(box.GetCenter())));
    entity.size = z_up(box.GetSize());
    entity.size.y = -entity.size.y;
    if (!path.empty()) scene.paths[entity.id] = item_path(member_path(path, "bodies"), body.GetIndex());
    return entity;
}

void JoltPhysics::read_fields(Fields& out) const {
    out.bodies.assign(core_->ids.size(), std::nullopt);
    for (const JPH::BodyID id : core_->ids) {
        if (id.IsInvalid()) continue;
        const JPH::Body& body = core_->body(id);
        const JPH::Quat turn = body.GetRotation();
        out.bodies[id.GetIndex()] = {triple_of(body.GetCenterOfMassPosition()),
                                     {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()},
                                     triple_of(body.GetLinearVelocity()),
                                     triple_of(body.GetAngularVelocity()),
                                     body.GetFriction(),
                                     body.GetRestitution(),
                                     body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0,
                                     body.IsActive(),
                                     id.GetSequenceNumber()};
    }
    out.constraints.clear();
    for (const auto& [number, live] : core_->constraints)
        out.constraints.push_back({number, live.constraint->GetEnabled()});
}

}  // namespace lockstep
