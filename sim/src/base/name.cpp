#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/name.hpp>

namespace lockstep {

Name NameTable::add(Label label) {
    if (label.text.empty()) return label.name;
    const std::string_view known =
        label.name ? texts_.try_emplace(label.name, label.text).first->second : std::string_view();
    if (known != label.text) {
        throw Error("the names '" + std::string(known) + "' and '" + std::string(label.text) +
                    "' have the same 32-bit id; rename one of them");
    }
    return label.name;
}

std::string_view NameTable::text(Name name) const {
    const auto found = texts_.find(name);
    return found == texts_.end() ? std::string_view() : found->second;
}

}  // namespace lockstep
