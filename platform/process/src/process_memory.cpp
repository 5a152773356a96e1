#include <algorithm>
#include <sstream>

#include <lockstep/platform/process_memory.hpp>
#include <lockstep/sim/base/error.hpp>

#ifdef __linux__
#include <elf.h>
#endif

namespace lockstep::platform {
namespace {

bool is_own_image(const std::string& path) {
    const bool of_system =
        path.starts_with("/usr/lib") || path.starts_with("/lib") || path.starts_with("/dev/");
    return path.starts_with('/') && !of_system && path.find("/liblockstep.so") == std::string::npos;
}

#ifdef __linux__
template <class Header, class Section>
std::string section_names(std::ifstream& file) {
    constexpr std::size_t most_bytes = 1U << 20;
    Header header{};
    Section names{};
    file.seekg(0).read(reinterpret_cast<char*>(&header), sizeof header);
    file.seekg(static_cast<std::streamoff>(header.e_shoff + header.e_shstrndx * sizeof names))
        .read(reinterpret_cast<char*>(&names), sizeof names);
    std::string text(std::min<std::size_t>(names.sh_size, most_bytes), '\0');
    file.seekg(static_cast<std::streamoff>(names.sh_offset)).read(text.data(), std::ssize(text));
    return text;
}

bool has_lines(const ProcessMemory::Image& image) {
    std::ifstream file(image.path, std::ios::binary);
    const std::string names = file.seekg(EI_CLASS).get() == ELFCLASS64
                                  ? section_names<Elf64_Ehdr, Elf64_Shdr>(file)
                                  : section_names<Elf32_Ehdr, Elf32_Shdr>(file);
    return names.find("debug_line") != std::string::npos || names.find("debuglink") != std::string::npos;
}
#else
bool has_lines(const ProcessMemory::Image& /*image*/) { return false; }
#endif

}  // namespace

ProcessMemory::ProcessMemory(ProcessId process) {
    const std::string folder = "/proc/" + std::to_string(process);
    memory_.rdbuf()->pubsetbuf(nullptr, 0);
    memory_.open(folder + "/mem", std::ios::in | std::ios::out | std::ios::binary);
    if (!memory_) throw Error("this system does not let one process look into another");
    std::ifstream maps(folder + "/maps");
    for (std::string line; std::getline(maps, line);) {
        std::istringstream words(line);
        Range range;
        char dash = 0;
        std::string access, skipped, path;
        words >> std::hex >> range.begin >> dash >> range.end >> access >> skipped >> skipped >> skipped;
        std::getline(words >> std::ws, path);
        mapped_.push_back(range);
        // Variables that start as zero follow the file's own, in a mapping with no name.
        const bool goes_on = !images_.empty() && (path == images_.back().path ||
                                                  (path.empty() && range.begin == images_.back().data.end));
        if (!goes_on && !is_own_image(path)) continue;
        if (!goes_on) images_.push_back({path, range, {}});
        Image& image = images_.back();
        image.range.end = range.end;
        if (access.starts_with("rw"))
            image.data = {image.data.end != 0 ? image.data.begin : range.begin, range.end};
    }
}

Bytes ProcessMemory::read(std::uint64_t address, std::size_t size) {
    Bytes bytes(size);
    memory_.clear();
    memory_.seekg(static_cast<std::streamoff>(address))
        .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    if (!memory_) throw Error("cannot read the game's memory");
    return bytes;
}

void ProcessMemory::write(std::uint64_t address, ByteView bytes) {
    memory_.clear();
    memory_.seekp(static_cast<std::streamoff>(address))
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    if (!memory_.flush()) throw Error("cannot write to the game's memory");
}

bool ProcessMemory::is_mapped(std::uint64_t address) const {
    const auto range = std::ranges::upper_bound(mapped_, address, {}, &Range::end);
    return range != mapped_.end() && range->holds(address);
}

bool ProcessMemory::has_debug_information() const { return std::ranges::any_of(images_, has_lines); }

}  // namespace lockstep::platform
