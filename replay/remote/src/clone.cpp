#include <lockstep/replay/clone.hpp>

#include "remote_requests.hpp"

namespace lockstep::detail {
namespace {

/// A clone has none of the game's own threads, and may wait for them for ever.
constexpr std::chrono::seconds clone_patience(10);
constexpr std::chrono::seconds debugged_clone_patience(90);

}  // namespace

bool InspectedMatch::is_remote(const Simulation& simulation) {
    return dynamic_cast<const RemoteSimulation*>(&simulation) != nullptr;
}

InspectedMatch::InspectedMatch(Simulation& simulation)
    : remote_(dynamic_cast<RemoteSimulation&>(simulation)) {
    remote_.ask(protocol::Message::admit, platform::own_process_id());
    remote_.await(process_);
    if (!platform::is_descendant(process_, platform::own_process_id()))
        throw Error("it does not run beside the tool");
}

Simulation& InspectedMatch::simulation() const { return remote_; }

platform::ProcessId InspectedMatch::process() const {
    const std::vector<Link::Clone>& clones = remote_.link_->clones;
    return clones.empty() ? process_ : clones.back().process;
}

void InspectedMatch::check_interrupt() const { remote_.link_->check_interrupt(); }

protocol::Located InspectedMatch::locate(const std::vector<std::string>& paths,
                                         const std::vector<std::uint64_t>& addresses) const {
    protocol::Located found;
    remote_.ask(protocol::Message::locate, paths, addresses);
    remote_.await(found);
    remote_.expect_sense([&] {
        if (found.locations.size() != paths.size() || found.offsets.size() != addresses.size())
            throw Error("it located other fields than were asked for");
    });
    return found;
}

std::vector<protocol::Layout> InspectedMatch::layouts() const {
    std::vector<protocol::Layout> found;
    remote_.ask(protocol::Message::layouts);
    remote_.await(found);
    return found;
}

Clone::Clone(const InspectedMatch& match)
    : remote_(match.remote_), depth_(remote_.link_->clones.size()), tick_(remote_.tick_) {
    remote_.ask(protocol::Message::clone);
    remote_.await(process_);
    remote_.expect_sense([&] {
        if (!platform::is_descendant(process_, match.process())) throw Error("its clone is not its own");
    });
    remote_.link_->clones.push_back({process_, clone_patience});
}

Clone::~Clone() {
    Link& link = *remote_.link_;
    remote_.tick_ = tick_;
    remote_.hash_.reset();
    try {
        if (link.clones.size() == depth_) return;
        // One that still owes a reply is in the middle of a step.
        if (link.idle()) {
            link.send(protocol::Message::leave, process_);
        } else {
            platform::kill_clone(process_);
        }
        while (link.clones.size() > depth_) link.receive();
    } catch (...) {
        // An interrupt or a broken link, which the caller's next request meets again.
        link.abandon("a clone of it could not be ended");
    }
}

protocol::Pause Clone::advance(const TickInput& input, std::uint32_t systems) {
    remote_.wire_.take(input);
    remote_.ask(protocol::Message::advance, systems, remote_.wire_);
    return finish_advance();
}

void Clone::start_advance(const TickInput& input, std::uint32_t systems) {
    remote_.wire_.take(input);
    remote_.link_->clones.back().patience = debugged_clone_patience;
    remote_.ask(protocol::Message::advance, systems, remote_.wire_);
    remote_.flush();
}

protocol::Pause Clone::finish_advance() {
    protocol::Pause pause;
    remote_.await(pause);
    return pause;
}

}  // namespace lockstep::detail
