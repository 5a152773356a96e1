#pragma once

namespace lockstep::platform {

/// Where the program or shared library that holds `code` is loaded. Null for code that was made at run time.
const void* image_of(const void* code);

}  // namespace lockstep::platform
