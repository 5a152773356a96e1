// How a `World` asks the game's own types whether a state is safe to step.

#include <algorithm>

#include <lockstep/sim/world.hpp>

namespace lockstep {

void World::validate() const {
    const auto ask = [this](const auto& type, const void* values, std::span<const Entity> owners) {
        const auto validator =
            std::find_if(rules_.validators_.begin(), rules_.validators_.end(),
                         [&](const Rules::TypeValidator& one) { return *one.key == *type.key; });
        detail::Validator<true> archive(setup_, this);
        std::size_t passed = 0;
        try {
            validator->run(archive, values, owners.size(), passed);
        } catch (const Error& error) {
            const Entity owner = owners[passed];
            throw Error(type.text + (owner ? " of #" + std::to_string(owner.index) : "") +
                        " is not valid on tick " + std::to_string(tick_) + ": " + error.what());
        }
    };

    for (const detail::Table* table : store_.tables()) {
        for (const std::uint32_t element : table->elements())
            ask(rules_.elements_[element], table->column(element), {table->ids(), table->rows()});
    }
    const Entity nobody;
    for (std::uint32_t i = 0; i < globals_.size(); ++i)
        ask(rules_.globals_[i], globals_[i]->data(), {&nobody, 1});
    for (const detail::EventQueue::Event& timer : timers_.events())
        ask(rules_.events_[timer.type], timers_.value(timer), {&timer.target, 1});
}

}  // namespace lockstep
