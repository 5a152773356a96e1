#include <algorithm>
#include <cstring>

#include <lockstep/sim/world/change_buffer.hpp>

namespace lockstep::detail {

Blueprint& ChangeBuffer::begin(Action action, Entity id, std::uint32_t element) {
    changes_.push_back({action, id, element, static_cast<std::uint32_t>(values_.parts().size())});
    return values_;
}

void ChangeBuffer::apply(EntityStore& store) {
    const std::span<const Blueprint::Part> parts = values_.parts();
    for (std::size_t i = 0; i < changes_.size(); ++i) {
        const std::size_t end = i + 1 < changes_.size() ? changes_[i + 1].first_part : parts.size();
        apply(store, changes_[i], parts.first(end).subspan(changes_[i].first_part));
    }
    clear();
}

void ChangeBuffer::clear() {
    changes_.clear();
    values_.clear();
}

void ChangeBuffer::apply(EntityStore& store, const Change& change, std::span<const Blueprint::Part> parts) {
    if (change.action == Action::sort) return store.sort_by_position(change.element);
    elements_.clear();
    if (change.action != Action::spawn) {
        const Table* table = store.table_of(change.id);
        if (table == nullptr) return;
        if (change.action == Action::destroy) return store.destroy(change.id);
        elements_ = table->elements();
    }
    if (change.action == Action::remove) std::erase(elements_, change.element);
    for (const Blueprint::Part& part : parts) {
        const auto place = std::lower_bound(elements_.begin(), elements_.end(), part.element);
        if (place == elements_.end() || *place != part.element) elements_.insert(place, part.element);
    }
    store.place(change.id, elements_);
    for (const Blueprint::Part& part : parts) {
        std::memcpy(store.find(change.id, part.element, part.size), values_.value(part), part.size);
    }
}

}  // namespace lockstep::detail
