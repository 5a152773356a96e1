#include "locating.hpp"

#include <algorithm>
#include <map>

#include <lockstep/sim/base/witness.hpp>

namespace lockstep::detail {
namespace {

std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

class LocatingWitness : public Witness, public Locator {
public:
    Locator* locator() override { return this; }

protected:
    /// Whether it lies in the frame of a function that was called since this object was made.
    bool is_temporary(const void* address) const {
        const char here = 0;
        return address_of(address) >= address_of(&here) && address_of(address) < address_of(this);
    }
};

/// Follows one save, and picks out the pieces that were asked for.
class SaveLocator final : public LocatingWitness {
public:
    struct Wanted {
        std::size_t offset = 0;
        /// 0 for a path that leads to nothing that can be watched.
        std::size_t size = 0;
    };

    SaveLocator(const std::vector<Wanted>& wanted, const std::vector<std::uint64_t>& addresses)
        : wanted_(wanted), addresses_(addresses) {
        found.locations.resize(wanted.size());
        found.offsets.resize(addresses.size());
    }

    bool claim_save() override { return !std::exchange(claimed_, true); }

    void stand_for(std::size_t size, const Residence& residence) override {
        note(size, residence);
        explained_to_ = position_ + size;
    }

    void saved(std::size_t size, const void* from) override {
        if (position_ >= explained_to_) note(size, {from, size});
        position_ += size;
    }

    protocol::Located found;

private:
    void note(std::size_t size, const Residence& residence) {
        if (residence.address == nullptr || is_temporary(residence.address)) return;
        const std::uint64_t begin = address_of(residence.address);
        const bool same_bytes = residence.form == Residence::Form::number;
        for (std::size_t i = 0; i < wanted_.size(); ++i) {
            const auto [offset, length] = wanted_[i];
            if (length == 0 || offset < position_ || offset >= position_ + size) continue;
            found.locations[i] = {begin + (same_bytes ? offset - position_ : 0),
                                  static_cast<std::uint32_t>(same_bytes ? length : residence.size),
                                  residence.form, address_of(residence.base), residence.stride};
        }
        for (std::size_t i = 0; i < addresses_.size(); ++i) {
            if (addresses_[i] - begin < residence.size)
                found.offsets[i] = position_ + (addresses_[i] - begin);
        }
    }

    const std::vector<Wanted>& wanted_;
    const std::vector<std::uint64_t>& addresses_;
    bool claimed_ = false;
    std::size_t position_ = 0;
    std::size_t explained_to_ = 0;
};

/// Follows one schema, and marks the bytes of each type that its field list covers.
class LayoutLocator final : public LocatingWitness {
public:
    using Use = protocol::Layout::Use;

    void enter_record(std::string_view type, const void* address, std::size_t size) override {
        const bool of_library =
            type.starts_with("lockstep::") || type.starts_with("std::") || type.starts_with("boost::");
        protocol::Layout* layout = nullptr;
        if (!of_library && !is_temporary(address)) {
            layout = &layouts[type];
            layout->bytes.resize(std::max(size, layout->bytes.size()));
            layout->addresses.push_back(address_of(address));
        }
        open_.emplace_back(layout, address_of(address));
    }

    void member(const void* address, std::size_t size, bool listed) override {
        if (open_.empty() || open_.back().first == nullptr) return;
        std::vector<Use>& bytes = open_.back().first->bytes;
        const std::uint64_t offset = address_of(address) - open_.back().second;
        if (offset >= bytes.size()) return;
        for (auto i = static_cast<std::size_t>(offset); i < bytes.size() && i - offset < size; ++i)
            bytes[i] = std::max(bytes[i], listed ? Use::listed : Use::scratch);
    }

    void leave_record() override { open_.pop_back(); }

    std::map<std::string_view, protocol::Layout> layouts;

private:
    std::vector<std::pair<protocol::Layout*, std::uint64_t>> open_;
};

}  // namespace

protocol::Located locate(const Simulation& simulation, const std::vector<std::string>& paths,
                         const std::vector<std::uint64_t>& addresses) {
    std::vector<SaveLocator::Wanted> wanted(paths.size());
    if (!paths.empty()) {
        const Snapshot state = simulation.snapshot();
        const Value top = state.fields();
        for (std::size_t i = 0; i < paths.size(); ++i) {
            std::optional<Value> value = top.find(paths[i]);
            while (value && value->kind() == Kind::optional && !value->items().empty())
                value = value->items().front();
            if (!value) continue;
            const bool counted = value->kind() == Kind::list || value->kind() == Kind::map;
            wanted[i] = {static_cast<std::size_t>(value->bytes().data() - top.bytes().data()),
                         counted ? sizeof(std::uint32_t) : scalar_size(value->kind())};
        }
    }
    SaveLocator locator(wanted, addresses);
    Bytes state;
    simulation.save(state);
    return std::move(locator.found);
}

std::vector<protocol::Layout> layouts_of(const Simulation& simulation) {
    LayoutLocator locator;
    simulation.schema();
    std::vector<protocol::Layout> gapped;
    for (auto& [type, layout] : locator.layouts) {
        layout.type = type;
        if (std::count(layout.bytes.begin(), layout.bytes.end(), protocol::Layout::Use::listed) !=
            std::ssize(layout.bytes))
            gapped.push_back(std::move(layout));
    }
    return gapped;
}

}  // namespace lockstep::detail
