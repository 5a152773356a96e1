#include <dlfcn.h>

#include <lockstep/platform/image.hpp>

namespace lockstep::platform {

const void* image_of(const void* code) {
    Dl_info found{};
    return dladdr(code, &found) != 0 ? found.dli_fbase : nullptr;
}

}  // namespace lockstep::platform
