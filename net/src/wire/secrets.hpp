#pragma once

#include <cstdint>
#include <string_view>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// One of the many secrets that follow from `root`, none of which tells anything of another.
Secret derive(const Secret& root, std::string_view purpose, std::uint64_t number);

/// Shows knowledge of a password or a token to whoever made `challenge`, and is no use for another challenge.
Secret prove(const Secret& challenge, std::string_view password);
Secret prove(const Secret& challenge, const Secret& token);

/// Takes the same time wherever they differ.
bool same_secret(const Secret& a, const Secret& b);

}  // namespace lockstep::net::detail
