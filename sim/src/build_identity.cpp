#include <cstring>

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/build_identity.hpp>

#ifdef __ELF__
#include <elf.h>

// The linker's name for the first byte of this program or shared library, as it lies in memory.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const std::uint8_t __ehdr_start[] __attribute__((visibility("hidden")));
#endif

namespace lockstep {
namespace {

constexpr std::string_view id_label = ", id ";

#ifdef __ELF__

template <class T>
T read_struct(const std::uint8_t* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

/// A segment of notes holds, back to back: a header, an owner's name and a body, each padded to `alignment`.
ByteView find_build_id_note(ByteView notes, std::size_t alignment) {
    const auto padded = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
    for (std::size_t at = 0; at + sizeof(Elf32_Nhdr) <= notes.size();) {
        const auto note = read_struct<Elf32_Nhdr>(&notes[at]);
        const std::size_t body = padded(at + sizeof note + note.n_namesz);
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU)
            return notes.subspan(body, note.n_descsz);
        at = padded(body + note.n_descsz);
    }
    return {};
}

/// What `ld --build-id` made of the program's contents. It is read from memory, so this does no I/O.
ByteView linker_build_id() {
    using FileHeader = std::conditional_t<sizeof(void*) == 8, Elf64_Ehdr, Elf32_Ehdr>;
    using Segment = std::conditional_t<sizeof(void*) == 8, Elf64_Phdr, Elf32_Phdr>;
    const auto file = read_struct<FileHeader>(__ehdr_start);
    std::size_t base = 0;
    for (std::size_t i = 0; i < file.e_phnum; ++i) {
        const auto segment = read_struct<Segment>(__ehdr_start + file.e_phoff + i * file.e_phentsize);
        // Linkers list the segments that are loaded before those that only describe parts of them.
        if (segment.p_type == PT_LOAD && segment.p_offset == 0) base = segment.p_vaddr;
        if (segment.p_type != PT_NOTE) continue;
        const ByteView notes(__ehdr_start + (segment.p_vaddr - base), segment.p_memsz);
        if (const ByteView id = find_build_id_note(notes, segment.p_align == 8 ? 8 : 4); !id.empty())
            return id;
    }
    return {};
}

#else

ByteView linker_build_id() { return {}; }

#endif

}  // namespace

std::string build_identity(std::string_view compiler) {
    // As many as git shows of a commit in a large project.
    constexpr std::size_t shown_bytes = 6;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "lockstep " LOCKSTEP_VERSION ", " + std::string(compiler) + ", " LOCKSTEP_TARGET;
    const ByteView id = linker_build_id();
    if (!id.empty()) text += id_label;
    for (std::size_t i = 0; i < id.size() && i < shown_bytes; ++i)
        text += {digits[id[i] >> 4], digits[id[i] & 15]};
    return text;
}

bool same_toolchain(std::string_view a, std::string_view b) {
    return a.substr(0, a.find(id_label)) == b.substr(0, b.find(id_label));
}

std::vector<RevisionChange> revision_changes(const Revisions& before, const Revisions& after) {
    const auto revision_in = [](const Revisions& all, const std::string& part) {
        return all.empty() ? Revision() : all.at(part);
    };
    std::vector<RevisionChange> changes;
    for (const auto& [part, listed] : after.empty() ? before : after) {
        // A part that only one of two games uses is a change of the game.
        if (!before.empty() && !before.contains(part)) continue;
        const Revision was = revision_in(before, part);
        const Revision is = revision_in(after, part);
        if (was.number != is.number)
            changes.push_back({part, was.number, is.number, (was.number < is.number ? is : was).change});
    }
    return changes;
}

std::string to_text(const RevisionChange& change) {
    return change.part + " was revision " + std::to_string(change.before) + " and is " +
           std::to_string(change.after) + (change.change.empty() ? "" : ": " + change.change);
}

}  // namespace lockstep
