// Before 12.3, libstdc++ takes the narrow text that a path is made from to be in the C locale, though it
// gives such text back as UTF-8. The build has the linker put this in place of that conversion.
#ifdef LOCKSTEP_WRAPS_CODECVT

#include <codecvt>

// NOLINTNEXTLINE(readability-identifier-naming): std::codecvt<wchar_t, char, std::mbstate_t>::do_in
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*self*/, std::mbstate_t& state, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

#endif
