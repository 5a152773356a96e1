#pragma once

#include <string_view>

#include <lockstep/sim/base/error.hpp>

#include "art/library.hpp"
#include "tinygltf.hpp"

namespace lockstep::present {

/// Throws `Error` unless the file has that item. `what` is such as "a node".
template <class T>
const T& gltf_item(const std::vector<T>& items, int index, const char* what) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size())
        throw Error(std::string("it refers to ") + what + " that it lacks");
    return items[index];
}

std::string_view buffer_view_bytes(const tinygltf::Model& model, int index);

/// The items of an accessor, each as one vector or, for matrices, as four. A missing fourth number is 1.
/// Throws `Error` unless they lie inside their buffer, and are finite.
std::vector<glm::vec4> read_accessor(const tinygltf::Model& model, int index, ArtBudget& budget);

}  // namespace lockstep::present
