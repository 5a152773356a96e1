#pragma once

/// The game's variables that are no part of its listed state, by their names in its debug information.

#include <map>

#include <lockstep/platform/process_memory.hpp>

#include "watch/debugger.hpp"

namespace lockstep::detail {

/// Some bytes of one, in a form that holds in every process of one build.
struct Variable {
    std::string name;
    /// The type that it is a member of; empty for a global.
    std::string owner;
    /// Which object of that type, or which of the process's images.
    std::size_t index = 0;
    std::uint64_t offset = 0;
    std::size_t size = 0;

    std::optional<std::uint64_t> address_in(const InspectedMatch& match) const;
};

struct UnlistedMember {
    struct Part {
        std::size_t offset = 0;
        std::size_t size = 0;
        bool is_pointer = false;
    };

    std::string name;
    std::size_t offset = 0;
    std::size_t size = 0;
    /// What is not padding.
    std::vector<Part> parts;
    bool is_scratch = false;
};

/// Asks a debugger, which it starts when that is first needed. Its functions throw as `expect_debuggable`
/// does.
class VariableNames {
public:
    explicit VariableNames(const InspectedMatch& match) : match_(match) {}

    /// Nothing if the debug information lacks the type.
    const std::optional<std::vector<UnlistedMember>>& members(const protocol::Layout& layout);

    /// The globals that have a byte at any of these offsets in an image, each from the first to the last of
    /// them.
    std::vector<Variable> globals(std::size_t image, const std::vector<std::uint64_t>& offsets);

private:
    Debugger::Json ask(const char* request, Debugger::Json details);

    const InspectedMatch& match_;
    std::optional<Debugger> debugger_;
    std::map<std::pair<std::string, std::vector<protocol::Layout::Use>>,
             std::optional<std::vector<UnlistedMember>>>
        members_;
};

}  // namespace lockstep::detail
