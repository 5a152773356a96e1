#pragma once

#include <optional>

#include <lockstep/replay/replay.hpp>

namespace lockstep::detail {

/// Rewrites the file of `replay` without the marker `removed` and with `added`, and keeps all else, markers
/// that another program has added since it was opened too. If it throws `Error`, the file is as it was.
void replace_marker(const Replay& replay, const std::optional<Marker>& removed,
                    const std::optional<Marker>& added);

/// The same for a list in order of time.
void replace_marker(std::vector<Marker>& markers, const std::optional<Marker>& removed,
                    const std::optional<Marker>& added);

}  // namespace lockstep::detail
