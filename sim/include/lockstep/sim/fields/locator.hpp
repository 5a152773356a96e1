#pragma once

/// How a tool learns where in memory a state lies, so that a debugger can watch it.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lockstep::detail {

/// Memory that some bytes of a saved state were made from.
struct Residence {
    enum class Form : std::uint8_t {
        /// The same bytes.
        number,
        /// A word that changes when they do, such as a pointer or the end of a vector.
        opaque,
        /// A pointer, which is saved as its index in the array at `base`.
        index,
    };

    const void* address = nullptr;
    std::size_t size = 0;
    Form form = Form::number;
    const void* base = nullptr;
    std::size_t stride = 0;
};

/// A `Witness` may have one. It follows `Simulation::save` and `Simulation::schema`.
class Locator {
public:
    Locator() = default;
    Locator(const Locator&) = delete;
    Locator& operator=(const Locator&) = delete;
    virtual ~Locator() = default;

    /// That of this thread's witness, or null.
    static Locator* current();

    /// True for the first to ask, whose bytes are the state. Any other only encodes a part on the way.
    virtual bool claim_save() { return false; }
    /// The state's next `size` bytes. `from` is null if they were worked out.
    virtual void saved(std::size_t /*size*/, const void* /*from*/) {}
    /// The next `size` bytes come by way of a copy, and stand for this.
    virtual void stand_for(std::size_t /*size*/, const Residence& /*residence*/) {}

    /// A schema is about to describe this object's field list.
    virtual void enter_record(std::string_view /*type*/, const void* /*address*/, std::size_t /*size*/) {}
    /// A member that is on that list, or else in `LOCKSTEP_SCRATCH`.
    virtual void member(const void* /*address*/, std::size_t /*size*/, bool /*listed*/) {}
    virtual void leave_record() {}
};

}  // namespace lockstep::detail
