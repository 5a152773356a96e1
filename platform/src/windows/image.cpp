#include <lockstep/platform/image.hpp>
#include <lockstep/platform/win32.hpp>

namespace lockstep::platform {

const void* image_of(const void* code) {
    HMODULE found = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<LPCWSTR>(code), &found);
    return found;
}

}  // namespace lockstep::platform
