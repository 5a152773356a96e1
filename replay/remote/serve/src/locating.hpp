#pragma once

#include <lockstep/serve/inspection.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep::detail {

protocol::Located locate(const Simulation& simulation, const std::vector<std::string>& paths,
                         const std::vector<std::uint64_t>& addresses);

std::vector<protocol::Layout> layouts_of(const Simulation& simulation);

}  // namespace lockstep::detail
