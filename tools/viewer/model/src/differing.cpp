#include "differing.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lockstep::viewer::detail {
namespace {

bool look_alike(const Scene& a, const SceneEntity& left, const Scene& b, const SceneEntity& right) {
    return left.look == right.look && left.pose == right.pose && left.size == right.size &&
           std::ranges::equal(a.bones_of(left), b.bones_of(right)) &&
           std::ranges::equal(a.states_of(left), b.states_of(right));
}

std::set<Entity> differing_in_scenes(const Scene& a, const Scene& b) {
    std::map<Entity, const SceneEntity*> unmatched;
    for (const SceneEntity& entity : a.entities) unmatched.emplace(entity.id, &entity);
    std::set<Entity> ids;
    for (const SceneEntity& entity : b.entities) {
        const auto twin = unmatched.extract(entity.id);
        if (!twin || !look_alike(a, *twin.mapped(), b, entity)) ids.insert(entity.id);
    }
    for (const auto& [id, entity] : unmatched) ids.insert(id);
    return ids;
}

}  // namespace

Differing compare_shown(Projector& a, Projector& b) {
    constexpr std::size_t most_fields = 4096;
    if (a.shown().hash && a.shown().hash == b.shown().hash) return {};
    std::set<Entity> ids = differing_in_scenes(a.shown().scene, b.shown().scene);
    const Snapshot* left = a.snapshot();
    const Snapshot* right = b.snapshot();
    std::vector<Difference> fields;
    if (left != nullptr && right != nullptr)
        fields = diff(left->fields(), right->fields(), {most_fields, true}).differences;
    for (const Difference& difference : fields) {
        if (difference.entity) ids.insert(*difference.entity);
    }
    return {{ids.begin(), ids.end()}, std::move(fields)};
}

}  // namespace lockstep::viewer::detail
