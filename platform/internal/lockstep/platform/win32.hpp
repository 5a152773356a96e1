#pragma once

/// Windows' own API, for the sources in windows/ folders.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <tuple>

#include <windows.h>

namespace lockstep::platform {

struct CloseWin32Handle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, CloseWin32Handle>;

/// Empty for either of the two values by which Windows says that there is none.
inline Handle own(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

inline std::wstring wide(const std::string& utf8) {
    const int bytes = static_cast<int>(utf8.size());
    std::wstring text(utf8.size(), L'\0');
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), bytes, text.data(), bytes));
    return text;
}

inline constexpr DWORD most_path_letters = 32768;
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// A file or a folder, with only the given access.
inline Handle open_existing(const std::filesystem::path& path, DWORD access = 0) {
    return own(CreateFileW(path.c_str(), access, share_all, nullptr, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

/// The volume and the index, which are the same under each name of a file.
inline std::optional<std::tuple<DWORD, DWORD, DWORD>> identity_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &facts) == 0)
        return std::nullopt;
    return std::tuple(facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow);
}

}  // namespace lockstep::platform
