#include <lockstep/sim/world/catalog.hpp>

namespace lockstep::detail {

void assert_field_name(Label label) {
    LOCKSTEP_ASSERT(label.name && label.text.find_first_of(".[] ") == std::string_view::npos,
                    "'" + std::string(label.text) + "' cannot be part of a field's path");
}

void not_registered(const TypeKey& key, const char* what) {
    assertion_failed(__FILE__, __LINE__,
                     std::string(key.name) + " is not registered; call Rules::" + what + " for it");
}

}  // namespace lockstep::detail
