#include <array>
#include <cstring>

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/build_identity.hpp>

// The linker's name for the first byte of this program or shared library, as it lies in memory.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#if defined(__ELF__)
extern "C" {
LOCKSTEP_HIDDEN extern const std::uint8_t __ehdr_start[];
}
#elif defined(_WIN32)
extern "C" const std::uint8_t __ImageBase[];
#endif
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace lockstep {
namespace {

constexpr std::string_view id_label = ", id ";

template <class T>
T read_struct(const std::uint8_t* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

#if defined(__ELF__)

// The few parts of the ELF format that lead to the id. Its addresses and offsets are as wide as a pointer.
constexpr bool is_elf64 = sizeof(void*) == 8;
constexpr std::uint32_t loaded_segment = 1;
constexpr std::uint32_t note_segment = 4;
constexpr std::uint32_t build_id_note = 3;

struct ElfFileHeader {
    std::array<std::uint8_t, 24> identity_and_version;
    std::uintptr_t entry, segments_offset, sections_offset;
    std::uint32_t flags;
    std::uint16_t header_size, segment_size, segment_count;
};

/// The flags come second in a 64-bit file, where they fill the gap after the type, and seventh in a 32-bit
/// one.
struct ElfSegment {
    std::uint32_t type;
    std::uintptr_t offset, address, physical_address, file_size, memory_size;
    std::array<std::uintptr_t, is_elf64 ? 1 : 2> ends_with_alignment;
};

struct ElfNote {
    std::uint32_t owner_size, body_size, type;
};

/// A segment of notes holds, back to back: a header, an owner's name and a body, each padded to `alignment`.
ByteView find_build_id_note(ByteView notes, std::size_t alignment) {
    const auto padded = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
    for (std::size_t at = 0; at + sizeof(ElfNote) <= notes.size();) {
        const auto note = read_struct<ElfNote>(&notes[at]);
        const std::size_t body = padded(at + sizeof note + note.owner_size);
        if (note.type == build_id_note && note.owner_size == sizeof "GNU")
            return notes.subspan(body, note.body_size);
        at = padded(body + note.body_size);
    }
    return {};
}

/// What `ld --build-id` made of the program's contents. It is read from memory, so this does no I/O.
ByteView linker_build_id(const std::uint8_t* image) {
    const auto file = read_struct<ElfFileHeader>(image);
    std::size_t base = 0;
    for (std::size_t i = 0; i < file.segment_count; ++i) {
        const auto segment = read_struct<ElfSegment>(image + file.segments_offset + i * file.segment_size);
        // Linkers list the segments that are loaded before those that only describe parts of them.
        if (segment.type == loaded_segment && segment.offset == 0) base = segment.address;
        if (segment.type != note_segment) continue;
        const ByteView notes(image + (segment.address - base), segment.memory_size);
        const ByteView id = find_build_id_note(notes, segment.ends_with_alignment.back() == 8 ? 8 : 4);
        if (!id.empty()) return id;
    }
    return {};
}

#elif defined(_WIN32)

/// The id by which a debugger finds the program's symbols. The DOS header leads to the PE header, whose
/// seventh directory lists the records for debuggers. The id follows the four letters that start a CodeView
/// record.
ByteView linker_build_id(const std::uint8_t* image) {
    const auto word_at = [&](std::size_t offset) { return read_struct<std::uint32_t>(image + offset); };
    constexpr std::size_t first_directory = sizeof(void*) == 8 ? 136 : 120;
    constexpr std::size_t record_bytes = 28;
    constexpr std::uint32_t code_view = 2;
    const std::size_t directory = word_at(0x3C) + first_directory + std::size_t{6} * 8;
    for (std::size_t at = word_at(directory), end = at + word_at(directory + 4); at < end;
         at += record_bytes) {
        if (word_at(at + 12) == code_view) return {image + word_at(at + 20) + 4, 16};
    }
    return {};
}

#else

ByteView linker_build_id(const std::uint8_t* /*image*/) { return {}; }

#endif

}  // namespace

std::string build_identity(std::string_view compiler) {
#if defined(__ELF__)
    return build_identity(compiler, __ehdr_start);
#elif defined(_WIN32)
    return build_identity(compiler, __ImageBase);
#else
    return build_identity(compiler, nullptr);
#endif
}

std::string build_identity(std::string_view compiler, const void* image) {
    // As many as git shows of a commit in a large project.
    constexpr std::size_t shown_bytes = 6;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "lockstep " LOCKSTEP_VERSION ", " + std::string(compiler) + ", " LOCKSTEP_TARGET;
    const ByteView id =
        image != nullptr ? linker_build_id(static_cast<const std::uint8_t*>(image)) : ByteView();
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
        const auto found = all.find(part);
        return found != all.end() ? found->second : Revision();
    };
    // A game declares a part of its own only when it first raises it. The library lists each of its parts
    // that is in use, so one that only one side lists is a change of the game.
    const auto is_unused = [](const Revisions& all, const std::string& part) {
        return !all.empty() && !all.contains(part) &&
               (part == "physics" || part == "navigation" || part == "scripts");
    };
    Revisions parts = after;
    parts.insert(before.begin(), before.end());
    std::vector<RevisionChange> changes;
    for (const auto& [part, listed] : parts) {
        if (is_unused(before, part) || is_unused(after, part)) continue;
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
