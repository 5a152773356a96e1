#include "record.hpp"

#include <cstring>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

namespace lockstep::script {
namespace {

std::size_t part_count(const Type& type) {
    return type.kind == Kind::array ? type.count : type.members.size();
}

/// An array lists one member for all its items, or one for each.
const Member& part_at(const Type& type, std::size_t index) {
    return type.members[index % type.members.size()];
}

}  // namespace

Layout::Layout(std::string name, const PlainType& plain) : name_(std::move(name)), plain_(plain) {
    SchemaBuilder builder;
    const TypeId root = plain.describe(builder);
    schema_ = std::move(builder).finish(root);
    for (const Type& type : schema_.types) {
        std::size_t size = scalar_size(type.kind);
        for (std::size_t index = 0; index < part_count(type); ++index)
            size += sizes_[part_at(type, index).type];
        sizes_.push_back(size);
    }
}

std::vector<Place> Layout::parts(const Place& place) const {
    const Type& type = type_of(place);
    std::vector<Place> parts;
    std::size_t offset = place.offset;
    for (std::size_t index = 0; index < part_count(type); ++index) {
        const Member& member = part_at(type, index);
        const std::string step =
            type.kind == Kind::array ? "[" + std::to_string(index + 1) + "]" : "." + member.name;
        parts.push_back({member.type, offset, place.path + step});
        offset += sizes_[member.type];
    }
    return parts;
}

Place Layout::field(const Place& place, std::string_view name) const {
    std::vector<std::string> names;
    if (type_of(place).kind == Kind::record) {
        for (const Member& member : type_of(place).members) {
            if (member.name == name) return parts(place)[names.size()];
            names.push_back(member.name);
        }
    }
    throw Error(place.path + " has no field '" + std::string(name) + "'; " + suggest(name, names) +
                " (scripts see state, and not a resource's constants)");
}

Record::Record(const Layout& layout, const void* value)
    : layout_(layout), memory_(layout.plain().size / sizeof(Block) + 1) {
    layout.plain().construct(memory_.data());
    if (value != nullptr) std::memcpy(memory_.data(), value, layout.plain().size);
    BytesSink sink(bytes_);
    layout.plain().write(sink, memory_.data(), 1);
    sink.finish();
}

std::uint64_t Record::bits(const Place& place) const {
    std::uint64_t bits = 0;
    for (std::uint32_t byte = 0; byte < scalar_size(layout_.type_of(place).kind); ++byte)
        bits |= std::uint64_t{bytes_[place.offset + byte]} << (8 * byte);
    return bits;
}

void Record::set_bits(const Place& place, std::uint64_t bits) {
    for (std::uint32_t byte = 0; byte < scalar_size(layout_.type_of(place).kind); ++byte)
        bytes_[place.offset + byte] = static_cast<std::uint8_t>(bits >> (8 * byte));
}

const void* Record::decode() {
    Source source(bytes_);
    layout_.plain().read(source, memory_.data(), 1);
    return memory_.data();
}

Records::Records(const Catalog<PlainType>& catalog, const char* what) : what_(what) {
    for (const auto& entry : catalog) {
        names_.push_back(entry.text);
        layouts_.emplace_back(entry.text, entry.info);
    }
}

std::uint32_t Records::index_of(std::string_view name) const {
    const auto found = std::find(names_.begin(), names_.end(), name);
    if (found == names_.end())
        throw Error("there is no " + std::string(what_) + " '" + std::string(name) + "'; " +
                    suggest(name, names_));
    return static_cast<std::uint32_t>(found - names_.begin());
}

}  // namespace lockstep::script
