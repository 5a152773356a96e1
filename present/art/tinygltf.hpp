#pragma once

/// TinyGLTF under a name of its own, so that a game's copy cannot replace ours. It touches no file.

#define tinygltf lockstep_tinygltf  // NOLINT(readability-identifier-naming)
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>
