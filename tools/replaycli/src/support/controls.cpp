#include "support/controls.hpp"

#include <lockstep/replay/command_text.hpp>

#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::string kind_name(ControlKind kind) {
    for (const auto& enumerator : lockstep_enumerators(kind)) {
        if (enumerator.value == kind) return std::string(enumerator.name);
    }
    return "unknown";
}

}  // namespace

std::string controls_text(const std::vector<Control>& controls) {
    std::vector<std::string> items;
    items.reserve(controls.size());
    for (const Control& control : controls) {
        items.push_back(control.name + ' ' + std::to_string(control.min) + ".." +
                        std::to_string(control.max));
    }
    return list_text(items);
}

std::vector<std::string> command_signatures(const CommandTypes& commands) {
    std::vector<std::string> signatures;
    signatures.reserve(commands.size());
    for (const CommandType& type : commands) signatures.push_back(lockstep::detail::signature_text(type));
    return signatures;
}

Json controls_json(const std::vector<Control>& controls) {
    Json list = Json::array();
    for (const Control& control : controls) {
        list.push(Json::object()
                      .set("name", control.name)
                      .set("kind", kind_name(control.kind))
                      .set("min", control.min)
                      .set("max", control.max));
    }
    return list;
}

}  // namespace lockstep::cli
