#include <cstdlib>
#include <ctime>

#include <lockstep/platform/surroundings.hpp>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define LOCKSTEP_HAS_MXCSR
#endif

#if defined(__GLIBC__) && defined(__LP64__)
#include <algorithm>
#include <cstring>
#include <list>
#include <map>
#include <mutex>

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "imports.hpp"

namespace lockstep::platform {
namespace {

/// Back, since a wait until a time in a false future would hang.
constexpr std::time_t seconds_back = ((400 * 24) + 13) * 3600 + 37 * 60;

int earlier_clock(clockid_t clock, timespec* now) {
    const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, now));
    if (result == 0 && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE))
        now->tv_sec -= seconds_back;
    return result;
}

int earlier_timespec(timespec* now, int base) { return earlier_clock(CLOCK_REALTIME, now) == 0 ? base : 0; }

std::time_t earlier_time(std::time_t* out) {
    timespec now{};
    earlier_clock(CLOCK_REALTIME, &now);
    if (out != nullptr) *out = now.tv_sec;
    return now.tv_sec;
}

int earlier_time_of_day(timeval* out, void* /*zone*/) {
    timespec now{};
    earlier_clock(CLOCK_REALTIME, &now);
    if (out != nullptr) *out = {now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

/// What is left to give of each open directory.
struct Listings {
    struct Listing {
        std::list<dirent> entries;
        dirent last{};
    };

    std::mutex mutex;
    std::map<DIR*, Listing> open;
};

Listings* listings = nullptr;

dirent* read_reversed(DIR* directory) {
    const std::scoped_lock lock(listings->mutex);
    const auto [found, is_new] = listings->open.try_emplace(directory);
    Listings::Listing& listing = found->second;
    dirent** all = nullptr;
    // It gives them unsorted, and its own calls are not replaced.
    const int count = is_new ? scandirat(dirfd(directory), ".", &all, nullptr, nullptr) : 0;
    for (int i = 0; i < count; ++i) {
        std::memcpy(&listing.entries.emplace_front(), all[i],
                    offsetof(dirent, d_name) + std::strlen(all[i]->d_name) + 1);
        std::free(all[i]);
    }
    std::free(static_cast<void*>(all));
    if (listing.entries.empty()) return nullptr;
    listing.last = listing.entries.front();
    listing.entries.pop_front();
    return &listing.last;
}

void forget_listing(DIR* directory) {
    const std::scoped_lock lock(listings->mutex);
    listings->open.erase(directory);
}

/// Reversed first, so that it also shows a comparison that has ties.
int scan_reversed(const char* path, dirent*** all, int (*wanted)(const dirent*),
                  int (*compare)(const dirent**, const dirent**)) {
    const int count = scandirat(AT_FDCWD, path, all, wanted, nullptr);
    if (count <= 0) return count;
    std::reverse(*all, *all + count);
    if (compare != nullptr)
        std::stable_sort(*all, *all + count,
                         [compare](const dirent* a, const dirent* b) { return compare(&a, &b) < 0; });
    return count;
}

int (*real_closedir)(DIR*) = nullptr;

int close_reversed(DIR* directory) {
    forget_listing(directory);
    return real_closedir(directory);
}

}  // namespace

bool change_date() {
    return replace_imports({{"clock_gettime", earlier_clock},
                            {"timespec_get", earlier_timespec},
                            {"time", earlier_time},
                            {"gettimeofday", earlier_time_of_day}});
}

bool reverse_directories() {
    if (listings != nullptr) return true;
    real_closedir = reinterpret_cast<int (*)(DIR*)>(dlsym(RTLD_NEXT, "closedir"));
    if (real_closedir == nullptr) return false;
    listings = new Listings;
    return replace_imports({{"readdir", read_reversed},
                            {"readdir64", read_reversed},
                            {"scandir", scan_reversed},
                            {"scandir64", scan_reversed},
                            {"rewinddir", forget_listing},
                            {"closedir", close_reversed}});
}

}  // namespace lockstep::platform

#else

bool lockstep::platform::change_date() { return false; }
bool lockstep::platform::reverse_directories() { return false; }

#endif

namespace lockstep::platform {

void set_time_zone(const std::string& zone) {
#ifdef _WIN32
    _putenv_s("TZ", zone.c_str());
    _tzset();
#else
    setenv("TZ", zone.c_str(), 1);
    tzset();
#endif
}

void flush_denormals() {
#ifdef LOCKSTEP_HAS_MXCSR
    // One bit is for results, and one for operands.
    _mm_setcsr(_mm_getcsr() | 0x8040U);
#endif
}

}  // namespace lockstep::platform
