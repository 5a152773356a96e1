#include "audit/variables.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

/// A static in a function is `f(int)::count` in C++ and `count.0` in C.
std::string plain_variable_name(std::string symbol) {
    if (const std::size_t scope = symbol.rfind(')'); scope != std::string::npos)
        symbol.erase(0, std::min(symbol.find("::", scope), symbol.size() - 2) + 2);
    return symbol.substr(0, symbol.find_first_of(".["));
}

}  // namespace

std::optional<std::uint64_t> Variable::address_in(const InspectedMatch& match) const {
    if (owner.empty())
        return platform::ProcessMemory(match.process()).images().at(index).range.begin + offset;
    for (const protocol::Layout& layout : match.layouts()) {
        if (layout.type == owner && index < layout.addresses.size()) return layout.addresses[index] + offset;
    }
    return std::nullopt;
}

Debugger::Json VariableNames::ask(const char* request, Debugger::Json details) {
    if (!debugger_) {
        expect_debuggable(match_, 'A');
        debugger_.emplace([&match = match_] { match.check_interrupt(); });
    }
    const Clone clone(match_);
    return debugger_->ask(request, clone.process(), std::move(details)).at(request);
}

const std::optional<std::vector<UnlistedMember>>& VariableNames::members(const protocol::Layout& layout) {
    using Use = protocol::Layout::Use;
    const std::pair key(layout.type, layout.bytes);
    if (const auto known = members_.find(key); known != members_.end()) return known->second;
    const Debugger::Json all = ask("members", {{"type", layout.type}});
    if (all.is_null()) return members_[key];
    std::vector<UnlistedMember> unlisted;
    for (const Debugger::Json& json : all) {
        UnlistedMember member{json.at("name"), json.at("offset"), json.at("size")};
        if (member.size == 0 || member.offset + member.size > layout.bytes.size()) continue;
        const Use use = std::ranges::max(std::span(layout.bytes).subspan(member.offset, member.size));
        if (use == Use::listed) continue;
        member.is_scratch = use == Use::scratch;
        for (const Debugger::Json& part : json.at("parts"))
            member.parts.push_back({part.at(0), part.at(1), part.at(2)});
        unlisted.push_back(std::move(member));
    }
    return members_[key] = std::move(unlisted);
}

std::vector<Variable> VariableNames::globals(std::size_t image, const std::vector<std::uint64_t>& offsets) {
    if (offsets.empty()) return {};
    const std::uint64_t base = platform::ProcessMemory(match_.process()).images().at(image).range.begin;
    std::vector<std::uint64_t> addresses = offsets;
    for (std::uint64_t& address : addresses) address += base;
    const Debugger::Json symbols = ask("symbols", {{"addresses", addresses}});
    std::vector<Variable> found;
    std::uint64_t last_start = 0;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        if (symbols.at(i).is_null()) continue;
        const std::uint64_t start = offsets[i] - symbols[i].at(1).get<std::uint64_t>();
        if (std::exchange(last_start, start) != start)
            found.push_back({plain_variable_name(symbols[i].at(0)), {}, image, offsets[i]});
        found.back().size = static_cast<std::size_t>(offsets[i] + 1 - found.back().offset);
    }
    return found;
}

}  // namespace lockstep::detail
