#include <lockstep/platform/file.hpp>
#include <lockstep/replay/output_lock.hpp>
#include <lockstep/sim/base/error.hpp>

#include "io/output_path.hpp"

namespace lockstep {

OutputLock::OutputLock(const std::filesystem::path& path) {
    const std::optional<std::filesystem::path> target = detail::regular_output(path);
    if (!target) return;
    if (!platform::lock_name(*target, held_)) {
        throw Error("cannot write " + platform::path_text(path) +
                    ": another process is writing it; give each an output of its own");
    }
}

}  // namespace lockstep
