#pragma once

#include <lockstep/sim/setup.hpp>

#include "tinygltf.hpp"

namespace lockstep::present {

/// Parses the glTF or GLB file at `path`. Each image keeps the bytes of its file. No index in the result has
/// been checked. Throws `Error` with the cause.
tinygltf::Model read_gltf_document(const std::string& path, const ContentFiles& files);

}  // namespace lockstep::present
