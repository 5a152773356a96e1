#include <array>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <locale>
#include <stdexcept>

#include "disturber.hpp"

#if defined(__GLIBC__)
#include <unistd.h>
#endif

namespace lockstep::detail {
namespace {

class CommaNumbers final : public std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

#if defined(__GLIBC__)

/// An LC_NUMERIC file of glibc, which is in the machine's byte order.
struct NumericFile {
    std::uint32_t magic = 0x20031115 ^ LC_NUMERIC;
    std::uint32_t items = 6;
    std::array<std::uint32_t, 6> offsets{32, 34, 36, 40, 44, 48};
    std::array<char, 2> point{','};
    std::array<char, 2> separator{'.'};
    std::array<char, 4> grouping{3, 3};
    std::uint32_t wide_point = ',';
    std::uint32_t wide_separator = '.';
    std::array<char, 8> codeset{"UTF-8"};
};

/// C can take a locale only from a file, so this writes one for a moment.
void use_comma_in_c() {
    const char* temporary = std::getenv("TMPDIR");
    std::string folder = std::string(temporary != nullptr ? temporary : "/tmp") + "/lockstep-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) return;
    const std::string path = folder + "/LC_NUMERIC";
    if (std::FILE* file = std::fopen(path.c_str(), "wb")) {
        const NumericFile numbers;
        std::fwrite(&numbers, sizeof numbers, 1, file);
        std::fclose(file);
        const std::size_t slash = folder.rfind('/');
        setenv("LOCPATH", folder.substr(0, slash).c_str(), 1);
        std::setlocale(LC_NUMERIC, folder.c_str() + slash + 1);
        unsetenv("LOCPATH");
        std::remove(path.c_str());
    }
    rmdir(folder.c_str());
}

#else

void use_comma_in_c() {
    for (const char* name : {"de_DE.UTF-8", "de-DE", "German"}) {
        if (std::setlocale(LC_NUMERIC, name) != nullptr) return;
    }
}

#endif

std::locale installed_or_classic(const std::string& name) {
    try {
        return std::locale(name);
    } catch (const std::runtime_error&) {
        return std::locale::classic();
    }
}

}  // namespace

void use_comma_locale(const std::string& name) {
    std::locale::global(std::locale(installed_or_classic(name), new CommaNumbers));
    std::setlocale(LC_ALL, name.c_str());
    if (*std::localeconv()->decimal_point != ',') use_comma_in_c();
}

}  // namespace lockstep::detail
