#pragma once

/// What keeps C++ on its side of the C API: handles that cannot dangle, and errors that do not unwind.

#include <algorithm>
#include <cstring>
#include <exception>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <lockstep/lockstep.h>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::c {

/// What a handle stands for. The handle is a number that is never used again, and not an address.
class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    /// What `lockstep_close` does before the object goes.
    virtual void close() {}

    /// A call on it is under way, so any other comes from a callback. Handles that drive one game share this.
    std::shared_ptr<bool> busy = std::make_shared<bool>();
};

void* add_handle(std::shared_ptr<Object> object);
/// Null if there is none.
std::shared_ptr<Object> find_handle(const void* handle);

template <class T>
std::shared_ptr<T> object_of(const void* handle) {
    std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(find_handle(handle));
    if (!object)
        throw Error(std::string("the ") + T::kind +
                    (handle == nullptr ? " is NULL" : " is closed, or is a handle of another kind"));
    return object;
}

/// The object of a handle, for the length of one call.
template <class T>
class Use {
public:
    explicit Use(const void* handle) : object_(object_of<T>(handle)) {
        if (std::exchange(*object_->busy, true))
            throw Error("this cannot be called from within a callback of the same game");
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { *object_->busy = false; }

    T* operator->() const { return object_.get(); }
    T& operator*() const { return *object_; }

private:
    std::shared_ptr<T> object_;
};

/// Sets what `lockstep_error` gives.
void set_error(const char* function, const char* message) noexcept;
/// The same, in a `catch` block.
void set_error_to_exception(const char* function) noexcept;

/// Runs the body of `function`. If that throws, it returns null or `LOCKSTEP_ERROR`.
template <class Body>
auto guarded(const char* function, const Body& body) noexcept {
    using Result = decltype(body());
    constexpr bool gives_pointer = std::is_pointer_v<Result>;
    try {
        if constexpr (std::is_void_v<Result>) {
            body();
            return LOCKSTEP_OK;
        } else {
            return body();
        }
    } catch (...) {
        set_error_to_exception(function);
        if constexpr (gives_pointer) {
            return Result{};
        } else {
            return LOCKSTEP_ERROR;
        }
    }
}

/// While it lives, this thread is in one of the caller's functions. An exception must not pass through that,
/// so the first failure within waits here until it has returned.
class Callback {
public:
    /// `subject` is the walk, scene or save state that the function is given.
    explicit Callback(const void* subject) : subject_(subject), outer_(std::exchange(current, this)) {}
    Callback(const Callback&) = delete;
    Callback& operator=(const Callback&) = delete;
    ~Callback() { current = outer_; }

    void finish() const {
        if (failure_) std::rethrow_exception(failure_);
    }

    /// Runs the body of a function for callbacks, unless something has failed already.
    template <class Body>
    static void within(const char* function, const Body& body) noexcept {
        Callback* const callback = current;
        if (callback == nullptr) return set_error(function, "this is only for use in a callback");
        try {
            if (!callback->failure_) body(callback->subject_);
        } catch (...) {
            callback->failure_ = std::current_exception();
        }
    }

    /// The same for one that takes the callback's own subject.
    template <class Body>
    static void within(const char* function, const void* subject, const Body& body) noexcept {
        within(function, [&](const void* own) {
            if (subject != own || own == nullptr)
                throw Error(std::string(function) + " needs the pointer that its callback was given");
            body();
        });
    }

private:
    static inline thread_local Callback* current = nullptr;

    const void* subject_;
    Callback* outer_;
    std::exception_ptr failure_;
};

template <class Function, class... Arguments>
void call_back(const void* subject, Function function, Arguments... arguments) {
    const Callback callback(subject);
    function(arguments...);
    callback.finish();
}

/// A struct of the caller's, which may be that of an older or a newer header. Null gives the defaults.
template <class Struct>
Struct read_struct(const Struct* given, const char* name) {
    Struct known{};
    if (given == nullptr) return known;
    const auto* bytes = reinterpret_cast<const unsigned char*>(given);
    // No struct will grow past this, and an unset size is seldom below it.
    constexpr std::size_t largest = 1024;
    if (given->size <= sizeof given->size || given->size > largest ||
        given->size % sizeof(std::uint32_t) != 0)
        throw Error(std::string("set the member `size` to sizeof(") + name + ")");
    if (given->size > sizeof known &&
        std::any_of(bytes + sizeof known, bytes + given->size, [](unsigned char byte) { return byte != 0; }))
        throw Error(std::string("this ") + name + " sets members that only a newer Lockstep library has");
    std::memcpy(&known, given, std::min(given->size, sizeof known));
    return known;
}

/// Throws unless `pointer` is set.
template <class T>
T* required(T* pointer, const char* name) {
    if (pointer == nullptr) throw Error(std::string(name) + " is NULL");
    return pointer;
}

inline std::string text_of(const char* text) { return text != nullptr ? text : ""; }

inline std::filesystem::path path_of(const char* utf8) {
    return reinterpret_cast<const char8_t*>(required(utf8, "the path"));
}

/// A slip in a path must not cost a file, so a recording replaces only a replay or an empty file.
inline std::filesystem::path recording_path(const char* utf8) {
    const std::filesystem::path path = path_of(utf8);
    if (!file_start(path, 1).empty() && !is_replay_file(path))
        throw Error({utf8}, "it is not a replay, so it is not replaced");
    return path;
}

/// A list that ends with null.
inline std::vector<std::string> texts_of(const char* const* list) {
    std::vector<std::string> texts;
    for (; list != nullptr && *list != nullptr; ++list) texts.emplace_back(*list);
    return texts;
}

}  // namespace lockstep::c
