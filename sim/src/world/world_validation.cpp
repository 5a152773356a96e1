// How a `World` asks the game's own types whether a state is safe to step.

#include <algorithm>

#include <lockstep/sim/world.hpp>

namespace lockstep {

void World::validate() const {
    const auto validator_of = [this](const auto& type) {
        const auto found = std::find_if(rules_.validators_.begin(), rules_.validators_.end(),
                                        [&](const Rules::Validator& one) { return one.key == type.key; });
        return found != rules_.validators_.end() ? found->run : nullptr;
    };
    const auto ask = [this](auto validator, const void* value, const std::string& name, Entity owner) {
        try {
            if (validator != nullptr) validator(value, *this);
        } catch (const Error& error) {
            throw Error(name + (owner ? " of #" + std::to_string(owner.index) : "") +
                        " is not valid on tick " + std::to_string(tick_) + ": " + error.what());
        }
    };

    for (const detail::Table* table : store_.tables()) {
        for (const std::uint32_t element : table->elements()) {
            const auto& type = rules_.elements_[element];
            const auto validator = validator_of(type);
            for (std::uint32_t row = 0; validator != nullptr && row < table->rows(); ++row)
                ask(validator, table->cell(element, row), type.text, table->ids()[row]);
        }
    }
    for (std::uint32_t i = 0; i < globals_.size(); ++i)
        ask(validator_of(rules_.globals_[i]), globals_[i]->data(), rules_.globals_[i].text, {});
    for (const detail::EventQueue::Event& timer : timers_.events()) {
        const auto& type = rules_.events_[timer.type];
        ask(validator_of(type), timers_.value(timer), type.text, timer.target);
    }
}

}  // namespace lockstep
