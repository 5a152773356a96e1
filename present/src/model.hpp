#pragma once

#include <lockstep/present/representation.hpp>

namespace lockstep::present {

/// Where a joint is in the entity's frame when nothing moves it.
Transform place_at_rest(const Look& look, std::optional<std::uint32_t> joint);

/// One of the program's own type, or a model that clips move. A null look, which is an unknown one, gets a
/// block with a nose, in a colour that follows from its name.
std::unique_ptr<Representation> make_representation(const Looks& looks, const Look* look);

}  // namespace lockstep::present
