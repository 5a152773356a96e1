#include "module.hpp"

namespace lockstep::neighbours {
namespace {

struct Secret {
    std::int32_t code = 0;

    LOCKSTEP_FIELDS(code)
};

}  // namespace

void add_module(Rules& rules) {
    rules.element<Fuel>("Fuel");
    rules.element<Secret>("ModuleSecret");
    rules.on<Refill, Fuel>(
        [](World&, Entity, Fuel& fuel, const Refill& refill) { fuel.litres += refill.litres; });
}

const detail::TypeKey& fuel_key_of_module() { return detail::type_key<Fuel>; }

}  // namespace lockstep::neighbours
