#pragma once

#include <cstdint>

namespace lockstep::limits {

/// The highest tick in a replay: over four years at 15 Hz.
inline constexpr std::uint32_t last_tick = 0x7fff'ffff;
/// A replay's header, content and schema included, before compression.
inline constexpr std::uint32_t header_bytes = 64U << 20;
/// Any other chunk, such as a keyframe, before compression.
inline constexpr std::uint32_t chunk_bytes = 1U << 30;
/// A marker's name and text together.
inline constexpr std::uint32_t marker_bytes = 64U << 10;

}  // namespace lockstep::limits
