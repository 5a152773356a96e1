#pragma once

#include <lockstep/present/representation.hpp>

namespace lockstep::present {

/// A model of parts on joints, moved by clips.
std::unique_ptr<Representation> make_model(const Look& look);

/// What an unknown look gets: a block with a nose, in a colour that follows from the look's name.
std::unique_ptr<Representation> make_debug_shape();

}  // namespace lockstep::present
