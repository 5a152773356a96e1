#include "imports.hpp"

#include <cstdint>

#ifdef __GLIBC__

#include <algorithm>
#include <span>

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(performance-no-int-to-ptr): the loader's tables hold addresses as numbers

namespace lockstep::platform {
namespace {

/// A loaded file calls into another through a table of addresses, which the loader fills in. Its relocations
/// say which name belongs to which slot.
class ImportTable {
public:
    explicit ImportTable(const dl_phdr_info& image) : base_(image.dlpi_addr) {
        for (const ElfW(Phdr) & segment : std::span(image.dlpi_phdr, image.dlpi_phnum)) {
            if (segment.p_type == PT_DYNAMIC)
                dynamic_ = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
        }
    }

    void replace(std::initializer_list<Replacement> replacements) const {
        replace_in<ElfW(Rela)>(DT_RELA, DT_RELASZ, replacements);
        replace_in<ElfW(Rel)>(DT_REL, DT_RELSZ, replacements);
        if (entry(DT_PLTREL) == DT_RELA) {
            replace_in<ElfW(Rela)>(DT_JMPREL, DT_PLTRELSZ, replacements);
        } else {
            replace_in<ElfW(Rel)>(DT_JMPREL, DT_PLTRELSZ, replacements);
        }
    }

private:
    std::uintptr_t entry(int tag) const {
        for (const ElfW(Dyn)* row = dynamic_; row != nullptr && row->d_tag != DT_NULL; ++row) {
            if (row->d_tag == tag) return row->d_un.d_ptr;
        }
        return 0;
    }

    /// The loader adds the base to these on most processors, but not on all.
    template <class T>
    const T* table(int tag) const {
        const std::uintptr_t address = entry(tag);
        return reinterpret_cast<const T*>(address < base_ ? address + base_ : address);
    }

    template <class Relocation>
    void replace_in(int tag, int size_tag, std::initializer_list<Replacement> replacements) const {
        const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
        const auto* const symbols = table<ElfW(Sym)>(DT_SYMTAB);
        const auto* const names = table<char>(DT_STRTAB);
        for (const Relocation& row :
             std::span(table<Relocation>(tag), entry(size_tag) / sizeof(Relocation))) {
            const ElfW(Sym)& symbol = symbols[row.r_info >> (sizeof(void*) == 8 ? 32 : 8)];
            if (symbol.st_shndx != SHN_UNDEF || symbol.st_name == 0) continue;
            const auto* found = std::ranges::find(replacements, names + symbol.st_name, &Replacement::name);
            const std::uintptr_t slot = base_ + row.r_offset;
            if (found != replacements.end() &&
                mprotect(reinterpret_cast<void*>(slot - slot % page), page, PROT_READ | PROT_WRITE) == 0)
                *reinterpret_cast<void**>(slot) = found->function;
        }
    }

    std::uintptr_t base_;
    const ElfW(Dyn) * dynamic_ = nullptr;
};

}  // namespace

bool replace_imports(std::initializer_list<Replacement> replacements) {
    struct Job {
        std::initializer_list<Replacement> replacements;
        bool has_c_library = false;
    } job{replacements};
    dl_iterate_phdr(
        [](dl_phdr_info* image, std::size_t /*size*/, void* data) {
            Job& work = *static_cast<Job*>(data);
            const std::string_view name = image->dlpi_name;
            const bool is_c_library = name.find("/libc.so") != std::string_view::npos;
            work.has_c_library |= is_c_library;
            if (!is_c_library && name.find("/ld-") == std::string_view::npos)
                ImportTable(*image).replace(work.replacements);
            return 0;
        },
        &job);
    return job.has_c_library;
}

}  // namespace lockstep::platform

// NOLINTEND(performance-no-int-to-ptr)

#endif
