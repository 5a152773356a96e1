#include "bounds_tree.hpp"

#include <glm/common.hpp>
#include <glm/gtc/bitfield.hpp>

namespace lockstep::present {

void BoundsTree::refit() {
    std::size_t level = 0;
    for (; levels_[level].size() > fan; ++level) {
        if (level + 1 == levels_.size()) levels_.emplace_back();
        const std::vector<Bounds>& below = levels_[level];
        std::vector<Bounds>& above = levels_[level + 1];
        above.assign((below.size() + fan - 1) / fan, {});
        for (std::size_t i = 0; i < below.size(); ++i) above[i / fan].add(below[i]);
    }
    levels_.resize(level + 1);
}

std::uint32_t morton_code(glm::vec3 position) {
    const glm::vec3 cell = glm::clamp(position + 32768.0F, 0.0F, 65535.0F);
    return glm::bitfieldInterleave(static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y));
}

}  // namespace lockstep::present
