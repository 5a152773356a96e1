#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <lockstep/platform/process.hpp>

#include "support/console.hpp"

namespace lockstep::cli {

/// One run of ffmpeg. Failures throw `Error`.
class Ffmpeg {
public:
    Ffmpeg(const Console& console, const std::vector<std::string>& arguments);

    /// Hands it more of its standard input.
    void write(std::span<const std::uint8_t> bytes);
    void finish();

private:
    /// Keeps the start of what it has said, and leaves it room to say more.
    void listen();
    [[noreturn]] void fail();

    const Console& console_;
    platform::Process process_;
    std::string complaint_;
};

}  // namespace lockstep::cli
