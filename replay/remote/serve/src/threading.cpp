#include <algorithm>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include <lockstep/serve/threading.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {

PlainThreads::PlainThreads(std::uint32_t threads, bool reversed) : threads_(threads), reversed_(reversed) {
    if (threads < 1 || threads > Threading::most_threads) {
        throw Error("the number of threads must be from 1 to " + std::to_string(Threading::most_threads) +
                    ", not " + std::to_string(threads));
    }
}

void PlainThreads::run(std::uint32_t count, ChunkTask task) {
    ++loops_;
    const std::uint32_t shares = std::min(threads_, count);
    const auto run_share = [&](std::uint32_t share) {
        for (std::uint32_t turn = share; turn < count; turn += shares)
            task(reversed_ ? count - 1 - turn : turn);
    };
    std::vector<std::thread> others;
    others.reserve(shares);
    for (std::uint32_t share = 1; share < shares; ++share) {
        try {
            others.emplace_back(run_share, share);
        } catch (const std::system_error&) {
            // The system has no thread to give, as under WebAssembly.
            run_share(share);
        }
    }
    run_share(0);
    for (std::thread& other : others) other.join();
}

}  // namespace lockstep
