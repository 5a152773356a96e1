#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include <lockstep/platform/cloning.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep::platform {

/// The memory of a process that has called `admit`. Throws `Error` where that cannot be reached.
class ProcessMemory {
public:
    struct Range {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;

        bool holds(std::uint64_t address) const { return address >= begin && address < end; }
    };

    /// The program, or a library of its own. Those of the system and of Lockstep do not count.
    struct Image {
        std::string path;
        Range range;
        /// Where its variables are.
        Range data;
    };

    explicit ProcessMemory(ProcessId process);

    Bytes read(std::uint64_t address, std::size_t size);
    void write(std::uint64_t address, ByteView bytes);

    /// These two tell of the moment at which this object was made.
    const std::vector<Image>& images() const { return images_; }
    bool is_mapped(std::uint64_t address) const;

    /// Whether any of the images has line numbers, or names a file that has them.
    bool has_debug_information() const;

private:
    std::fstream memory_;
    std::vector<Range> mapped_;
    std::vector<Image> images_;
};

}  // namespace lockstep::platform
