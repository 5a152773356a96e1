#include <algorithm>
#include <string>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/fields/layout_probe.hpp>

namespace lockstep::detail {
namespace {

std::uintptr_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

}  // namespace

/// What a field list said about one struct.
struct ListedRecord : RecordFacts {
    struct Extent {
        std::uintptr_t address;
        std::size_t size;
    };

    Extent whole;
    std::size_t listed_members = 0;
    std::vector<Extent> fields;

    void assert_complete() const;
};

LayoutProbe::LayoutProbe(const void* object) : object_(address_of(object)) {}
LayoutProbe::~LayoutProbe() = default;

void LayoutProbe::open_record(const RecordFacts& facts, const void* address) {
    records_.push_back({facts, {address_of(address), facts.size}});
}

void LayoutProbe::add_field(const void* address, std::size_t size, std::size_t members) {
    records_.back().fields.push_back({address_of(address), size});
    records_.back().listed_members += members;
}

void LayoutProbe::add_scalar(const void* address, std::size_t size, bool is_float, bool is_restricted) {
    floats_ = floats_ || is_float;
    in_order_ = in_order_ && address_of(address) == object_ + packed_size_;
    restricted_ = restricted_ || is_restricted;
    packed_size_ += size;
}

void LayoutProbe::close_record() {
    records_.back().assert_complete();
    records_.pop_back();
}

void ListedRecord::assert_complete() const {
    const std::string list = "the field list of " + std::string(type);
    std::vector<bool> covered(whole.size);
    for (const Extent& field : fields) {
        LOCKSTEP_ASSERT(
            field.address >= whole.address && field.address + field.size <= whole.address + whole.size,
            list + " names something that is not one of its members");
        for (std::size_t i = 0; i < field.size; ++i) {
            auto byte = covered[field.address - whole.address + i];
            LOCKSTEP_ASSERT(!byte, list + " names a member twice");
            byte = true;
        }
    }
    // Padding is always shorter than the alignment, so a longer gap is a member.
    const std::size_t longest_gap = padded ? alignment - 1 : 0;
    std::size_t gap = 0;
    for (std::size_t i = 0; i < covered.size(); ++i) {
        gap = covered[i] ? 0 : gap + 1;
        LOCKSTEP_ASSERT(gap <= longest_gap,
                        list + " leaves out the member at byte " + std::to_string(i + 1 - gap));
    }
    LOCKSTEP_ASSERT(listed_members >= members, list + " leaves out a member: it names " +
                                                   std::to_string(listed_members) + " of " +
                                                   std::to_string(members));
    LOCKSTEP_ASSERT(aggregate || std::find(covered.begin(), covered.end(), false) == covered.end(),
                    list +
                        " cannot be checked, since the type has padding and is not an aggregate; remove its "
                        "constructors and private members, or order its members so that it has no padding");
}

}  // namespace lockstep::detail
