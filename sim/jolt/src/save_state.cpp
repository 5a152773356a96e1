// Jolt's `SaveState` holds what a step changes, and `RestoreState` needs the same bodies and constraints to
// be there already. So a save state first describes those. A load describes the living ones in the same way,
// makes anew only those that differ, and then hands the rest to Jolt. A rollback of a few ticks thus rebuilds
// little or nothing.

#include "core.hpp"
#include "streams.hpp"

namespace lockstep {
namespace {

using jolt::Stream;
using jolt::written_by;

/// Jolt's bytes are not the same from one release to the next.
constexpr std::uint32_t jolt_release = JPH_VERSION_MAJOR * 100 + JPH_VERSION_MINOR;

struct BodyRecipe {
    JPH::BodyID id;
    /// Indexes into the parts.
    std::uint32_t shape = 0;
    std::uint32_t group_filter = 0;
    Bytes settings;
    LOCKSTEP_FIELDS(id, shape, group_filter, settings)
};

struct BodyRecipes {
    /// The shapes and the group filters, each once. A null filter is empty.
    std::vector<Bytes> parts;
    /// By index.
    std::vector<BodyRecipe> bodies;
    LOCKSTEP_FIELDS(parts, bodies)
};

struct Tuning {
    Bytes settings;
    std::uint64_t user_data = 0;
    LOCKSTEP_FIELDS(settings, user_data)
};

struct SavedPhysics {
    std::uint32_t release = jolt_release;
    std::uint8_t position_bytes = sizeof(JPH::Real);
    BodyRecipes recipes;
    Bytes next_sequences;
    /// In Jolt's order, which its solver follows.
    std::vector<jolt::ConstraintRecipe> constraints;
    std::map<std::uint32_t, Tuning> tunings;
    std::uint32_t last_constraint = 0;
    Bytes state;
    LOCKSTEP_FIELDS(release, position_bytes, recipes, next_sequences, constraints, tunings, last_constraint,
                    state)
};

/// All that a game can set, and Jolt's state lacks. Jolt gives the mass only by inverting it, which rounds,
/// so that is written as it is held.
void write_settings(Stream& stream, const JPH::Body& body) {
    JPH::BodyCreationSettings settings = body.GetBodyCreationSettings();
    settings.mPosition = JPH::RVec3::sZero();
    settings.mRotation = JPH::Quat::sIdentity();
    settings.mLinearVelocity = settings.mAngularVelocity = JPH::Vec3::sZero();
    settings.mMassPropertiesOverride = {.mMass = 1, .mInertia = JPH::Mat44::sIdentity()};
    settings.SaveBinaryState(stream);
    stream.Write(body.GetUserData());
    stream.Write(body.IsCollisionCacheInvalid());
    if (const JPH::MotionProperties* motion = body.GetMotionPropertiesUnchecked()) {
        stream.Write(motion->GetInverseMassUnchecked());
        stream.Write(motion->GetInverseInertiaDiagonal());
        stream.Write(motion->GetInertiaRotation());
    }
}

BodyRecipes describe_bodies(const JPH::PhysicsSystem& system, const std::vector<JPH::BodyID>& ids) {
    BodyRecipes recipes;
    std::map<const void*, std::uint32_t> known;
    const auto part = [&](const void* object, const auto& write) {
        const auto [at, is_new] = known.emplace(object, recipes.parts.size());
        if (is_new) recipes.parts.push_back(object != nullptr ? written_by(write) : Bytes());
        return at->second;
    };
    recipes.bodies.resize(ids.size());
    for (const JPH::BodyID id : ids) {
        const JPH::Body* body = id.IsInvalid() ? nullptr : system.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (body == nullptr) continue;
        const JPH::GroupFilter* filter = body->GetCollisionGroup().GetGroupFilter();
        const auto write_shape = [&](Stream& stream) {
            JPH::Shape::ShapeToIDMap shapes;
            JPH::Shape::MaterialToIDMap materials;
            body->GetShape()->SaveWithChildren(stream, shapes, materials);
        };
        recipes.bodies[id.GetIndex()] = {
            id, part(body->GetShape(), write_shape),
            part(filter, [&](Stream& stream) { filter->SaveBinaryState(stream); }),
            written_by([&](Stream& stream) { write_settings(stream, *body); })};
    }
    return recipes;
}

bool same_body(const BodyRecipes& a, const BodyRecipes& b, std::size_t index) {
    const auto recipe = [index](const BodyRecipes& all) {
        return index < all.bodies.size() && !all.bodies[index].id.IsInvalid() ? &all.bodies[index] : nullptr;
    };
    const BodyRecipe* x = recipe(a);
    const BodyRecipe* y = recipe(b);
    if (x == nullptr || y == nullptr) return x == y;
    return x->id == y->id && x->settings == y->settings && a.parts[x->shape] == b.parts[y->shape] &&
           a.parts[x->group_filter] == b.parts[y->group_filter];
}

/// Makes bodies from recipes, and each of their parts once.
class BodyMaker {
public:
    explicit BodyMaker(const std::vector<Bytes>& parts) : parts_(parts) {}

    template <class Create>
    void make(const BodyRecipe& recipe, JPH::BodyInterface& bodies, Create create) {
        Stream stream(recipe.settings);
        JPH::BodyCreationSettings settings;
        settings.RestoreBinaryState(stream);
        settings.SetShape(shape(recipe.shape));
        settings.mCollisionGroup.SetGroupFilter(group_filter(recipe.group_filter));
        stream.Read(settings.mUserData);
        bool contacts_are_stale = false;
        stream.Read(contacts_are_stale);
        JPH::Body& body = create(settings);
        if (contacts_are_stale) bodies.InvalidateContactCache(recipe.id);
        if (JPH::MotionProperties* motion = body.GetMotionPropertiesUnchecked()) {
            float inverse_mass = 0;
            JPH::Vec3 diagonal = JPH::Vec3::sZero();
            JPH::Quat rotation = JPH::Quat::sIdentity();
            stream.Read(inverse_mass);
            stream.Read(diagonal);
            stream.Read(rotation);
            motion->SetInverseMass(inverse_mass);
            motion->SetInverseInertia(diagonal, rotation);
        }
    }

private:
    const JPH::Shape* shape(std::uint32_t part) {
        JPH::Ref<JPH::Shape>& made = shapes_[part];
        if (made != nullptr) return made;
        Stream stream(parts_[part]);
        JPH::Shape::IDToShapeMap shapes;
        JPH::Shape::IDToMaterialMap materials;
        return made = jolt::value_of(JPH::Shape::sRestoreWithChildren(stream, shapes, materials),
                                     "a stored shape");
    }

    const JPH::GroupFilter* group_filter(std::uint32_t part) {
        JPH::Ref<JPH::GroupFilter>& made = filters_[part];
        if (made != nullptr || parts_[part].empty()) return made;
        Stream stream(parts_[part]);
        return made =
                   jolt::value_of(JPH::GroupFilter::sRestoreFromBinaryState(stream), "a stored group filter");
    }

    const std::vector<Bytes>& parts_;
    std::map<std::uint32_t, JPH::Ref<JPH::Shape>> shapes_;
    std::map<std::uint32_t, JPH::Ref<JPH::GroupFilter>> filters_;
};

std::vector<jolt::ConstraintRecipe> describe_constraints(
    const JPH::PhysicsSystem& system, const std::map<std::uint32_t, jolt::LiveConstraint>& constraints) {
    std::map<const JPH::Constraint*, const jolt::ConstraintRecipe*> recipe_of;
    for (const auto& [number, live] : constraints) recipe_of[live.constraint] = &live.recipe;
    std::vector<jolt::ConstraintRecipe> recipes;
    for (const JPH::Ref<JPH::Constraint>& constraint : system.GetConstraints()) {
        if (const auto found = recipe_of.find(constraint); found != recipe_of.end())
            recipes.push_back(*found->second);
    }
    return recipes;
}

/// Jolt trusts what it reads, so a checksum comes last.
SavedPhysics read_saved(ByteView bytes) {
    const std::size_t size = bytes.size() - std::min(bytes.size(), sizeof(Hash));
    if (size == 0 || hash_bytes(bytes.first(size)) != load_little<Hash>(bytes.data() + size))
        throw Error("Jolt's save state is damaged");
    auto saved = from_bytes<SavedPhysics>(bytes.first(size));
    if (saved.release != jolt_release || saved.position_bytes != sizeof(JPH::Real))
        throw Error("the save state is of Jolt " + std::to_string(saved.release / 100) + '.' +
                    std::to_string(saved.release % 100) + " with positions of " +
                    std::to_string(saved.position_bytes) + " bytes, and this build has another");
    const auto& [parts, bodies] = saved.recipes;
    bool sound = saved.next_sequences.size() == bodies.size();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const BodyRecipe& body = bodies[i];
        sound = sound && (body.id.IsInvalid() || (body.id.GetIndex() == i && body.shape < parts.size() &&
                                                  body.group_filter < parts.size()));
    }
    if (!sound) throw Error("Jolt's save state is damaged");
    return saved;
}

}  // namespace

void JoltPhysics::save_state(Bytes& out) const {
    const Core& core = *core_;
    core.expect_no_strangers();
    std::map<std::uint32_t, Tuning> tunings;
    for (const auto& [number, live] : core.constraints)
        tunings[number] = {jolt::savable_settings(live), live.constraint->GetUserData()};
    const Bytes bytes =
        to_bytes(SavedPhysics{.recipes = describe_bodies(core.system, core.ids),
                              .next_sequences = core.next_sequences,
                              .constraints = describe_constraints(core.system, core.constraints),
                              .tunings = std::move(tunings),
                              .last_constraint = core.last_constraint,
                              .state = written_by([&](Stream& stream) {
                                  stream.Write(core.system.GetPhysicsSettings());
                                  core.system.SaveState(stream);
                              })});
    BytesSink sink(out);
    sink.put_bytes(bytes.data(), bytes.size());
    sink.put(hash_bytes(bytes));
    sink.finish();
}

void JoltPhysics::load_state(ByteView bytes) {
    Core& core = *core_;
    const SavedPhysics saved = read_saved(bytes);
    const BodyRecipes live = describe_bodies(core.system, core.ids);
    const auto stays = [&](JPH::BodyID id) {
        return id.IsInvalid() || same_body(live, saved.recipes, id.GetIndex());
    };

    const bool constraints_stay = describe_constraints(core.system, core.constraints) == saved.constraints &&
                                  std::ranges::all_of(saved.constraints, [&](const auto& it) {
                                      return stays(it.first) && stays(it.second);
                                  });
    while (!constraints_stay && !core.constraints.empty())
        remove_constraint({core.constraints.begin()->first});

    for (const BodyRecipe& recipe : live.bodies) {
        if (!stays(recipe.id)) core.destroy_body(recipe.id);
    }
    BodyMaker maker(saved.recipes.parts);
    for (const BodyRecipe& recipe : saved.recipes.bodies) {
        if (stays(recipe.id)) continue;
        maker.make(recipe, bodies(), [&](const JPH::BodyCreationSettings& settings) -> JPH::Body& {
            return core.create_body(recipe.id, settings, JPH::EActivation::DontActivate);
        });
    }
    core.ids.resize(saved.recipes.bodies.size());
    core.next_sequences = saved.next_sequences;
    core.first_free = 0;

    for (const jolt::ConstraintRecipe& recipe : saved.constraints) {
        if (!constraints_stay) core.recreate_constraint(recipe);
    }
    for (const auto& [number, tuning] : saved.tunings) {
        JPH::Constraint* tuned = constraint({number});
        if (tuned == nullptr) throw Error("Jolt's save state is damaged");
        tuned->SetUserData(tuning.user_data);
        const bool is_joint = tuned->GetType() == JPH::EConstraintType::TwoBodyConstraint;
        if (is_joint && jolt::settings_now(*tuned) != tuning.settings) jolt::tune(*tuned, tuning.settings);
    }
    core.last_constraint = saved.last_constraint;

    Stream stream(saved.state);
    JPH::PhysicsSettings settings;
    stream.Read(settings);
    core.system.SetPhysicsSettings(settings);
    if (!core.system.RestoreState(stream) || stream.IsFailed()) throw Error("Jolt refuses its save state");
}

}  // namespace lockstep
