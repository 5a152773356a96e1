#include "accessors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <lockstep/sim/base/endian.hpp>

namespace lockstep::present {
namespace {

/// Every index is then exact as a float.
constexpr std::size_t most_accessor_items = 1U << 22;

/// Evenly spaced items in a buffer view.
class StridedItems {
public:
    StridedItems(const tinygltf::Model& model, int view, std::size_t offset, std::size_t count, int component,
                 int numbers)
        : component_(component) {
        const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(component));
        if (size < 1 || size > 4) throw Error("it has numbers of an unknown type");
        size_ = static_cast<std::size_t>(size);
        const std::string_view bytes = buffer_view_bytes(model, view);
        const std::size_t item = size_ * numbers;
        stride_ = std::max<std::size_t>(model.bufferViews[view].byteStride, item);
        if (count > most_accessor_items || offset > bytes.size() || stride_ > 256 ||
            (count > 0 && (count - 1) * stride_ + item > bytes.size() - offset))
            throw Error("an accessor reaches past the end of its data");
        first_ = reinterpret_cast<const std::uint8_t*>(bytes.data()) + offset;
    }

    float number(std::size_t item, int part, bool normalized) const {
        const std::uint8_t* at = first_ + item * stride_ + part * size_;
        const auto scaled = [&](auto value) {
            const auto most = static_cast<float>(std::numeric_limits<decltype(value)>::max());
            return normalized ? std::max(static_cast<float>(value) / most, -1.0F) : static_cast<float>(value);
        };
        switch (component_) {
            case TINYGLTF_COMPONENT_TYPE_BYTE:
                return scaled(static_cast<std::int8_t>(*at));
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
                return scaled(*at);
            case TINYGLTF_COMPONENT_TYPE_SHORT:
                return scaled(static_cast<std::int16_t>(load_little<std::uint16_t>(at)));
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
                return scaled(load_little<std::uint16_t>(at));
            case TINYGLTF_COMPONENT_TYPE_FLOAT: {
                const auto value = std::bit_cast<float>(load_little<std::uint32_t>(at));
                if (!std::isfinite(value)) throw Error("it has a number that is not finite");
                return value;
            }
            default:
                return scaled(load_little<std::uint32_t>(at));
        }
    }

private:
    int component_;
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    const std::uint8_t* first_ = nullptr;
};

}  // namespace

std::string_view buffer_view_bytes(const tinygltf::Model& model, int index) {
    const tinygltf::BufferView& view = gltf_item(model.bufferViews, index, "a buffer view");
    const std::vector<unsigned char>& data = gltf_item(model.buffers, view.buffer, "a buffer").data;
    if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset)
        throw Error("a buffer view reaches past the end of its buffer");
    return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
}

std::vector<glm::vec4> read_accessor(const tinygltf::Model& model, int index, ArtBudget& budget) {
    const tinygltf::Accessor& accessor = gltf_item(model.accessors, index, "an accessor");
    const int numbers = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    if (numbers < 1) throw Error("an accessor is of an unknown type");
    if (accessor.count > most_accessor_items)
        throw Error("an accessor has " + std::to_string(accessor.count) +
                    " items, and the limit is 4,194,304");
    const auto vectors = static_cast<std::size_t>(numbers + 3) / 4;
    budget.spend(accessor.count * vectors * sizeof(glm::vec4));
    std::vector<glm::vec4> values(accessor.count * vectors, glm::vec4(0, 0, 0, numbers < 4 ? 1 : 0));
    const auto copy = [&](const StridedItems& items, std::size_t from, std::size_t to) {
        for (int part = 0; part < numbers; ++part)
            values[to * vectors + part / 4][part % 4] = items.number(from, part, accessor.normalized);
    };
    if (accessor.bufferView >= 0) {
        const StridedItems items(model, accessor.bufferView, accessor.byteOffset, accessor.count,
                                 accessor.componentType, numbers);
        for (std::size_t i = 0; i < accessor.count; ++i) copy(items, i, i);
    }
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const auto count = static_cast<std::size_t>(sparse.count);
        const StridedItems places(model, sparse.indices.bufferView, sparse.indices.byteOffset, count,
                                  sparse.indices.componentType, 1);
        const StridedItems items(model, sparse.values.bufferView, sparse.values.byteOffset, count,
                                 accessor.componentType, numbers);
        for (std::size_t i = 0; i < count; ++i) {
            const float place = places.number(i, 0, false);
            if (place < 0 || place >= static_cast<float>(accessor.count))
                throw Error("a sparse accessor changes an item that it lacks");
            copy(items, i, static_cast<std::size_t>(place));
        }
    }
    return values;
}

}  // namespace lockstep::present
