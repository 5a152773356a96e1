#include "boundary.hpp"

#include <array>
#include <cstddef>
#include <cstdio>
#include <map>
#include <mutex>

namespace lockstep::c {
namespace {

struct Handles {
    std::mutex mutex;
    std::uintptr_t last = 0;
    std::map<std::uintptr_t, std::shared_ptr<Object>> objects;
};

/// It is never destroyed, since a game may exit from within a callback, or close its handles as it exits.
Handles& handles() {
    static Handles& all = *new Handles;
    return all;
}

/// Of a fixed size, so that a lack of memory can be reported too.
thread_local std::array<char, 2048> last_error{};

}  // namespace

void* add_handle(std::shared_ptr<Object> object) {
    Handles& all = handles();
    const std::scoped_lock lock(all.mutex);
    all.last += alignof(std::max_align_t);
    all.objects.emplace(all.last, std::move(object));
    return reinterpret_cast<void*>(all.last);  // NOLINT(performance-no-int-to-ptr): it is never followed
}

std::shared_ptr<Object> find_handle(const void* handle) {
    Handles& all = handles();
    const std::scoped_lock lock(all.mutex);
    const auto found = all.objects.find(reinterpret_cast<std::uintptr_t>(handle));
    return found != all.objects.end() ? found->second : nullptr;
}

void set_error(const char* function, const char* message) noexcept {
    (void)std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, message);
}

void set_error_to_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const std::exception& error) {
        set_error(function, error.what());
    } catch (...) {
        set_error(function, "an exception of an unknown type");
    }
}

}  // namespace lockstep::c

using namespace lockstep::c;

const char* lockstep_error() { return last_error.data(); }

lockstep_status lockstep_close(void* handle) {
    return guarded(__func__, [&] {
        if (handle == nullptr) return;
        const std::shared_ptr<Object> object = find_handle(handle);
        if (!object) throw lockstep::Error("this handle is closed already");
        if (*object->busy)
            throw lockstep::Error("a handle cannot be closed from within a callback of its game");
        {
            const std::scoped_lock lock(handles().mutex);
            handles().objects.erase(reinterpret_cast<std::uintptr_t>(handle));
        }
        object->close();
    });
}

void lockstep_fail(const char* message) {
    Callback::within(__func__, [&](const void*) {
        throw lockstep::Error(message != nullptr ? message : "the game has failed");
    });
}
