#pragma once

#include <cstdint>
#include <string_view>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// Call it before anything else of libsodium. Throws `Error` if that cannot start.
void start_sodium();

/// One of the many secrets that follow from `root`, none of which tells anything of another.
Secret derive(const Secret& root, std::string_view purpose, std::uint64_t number);

/// Shows knowledge of `token` to the other end of the channel that has this `binding`, and to no other.
Secret prove(const Secret& binding, const Secret& token);

/// Takes the same time wherever they differ.
bool same_secret(const Secret& a, const Secret& b);

}  // namespace lockstep::net::detail
