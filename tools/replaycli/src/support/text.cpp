#include "support/text.hpp"

namespace lockstep::cli {

std::string hash_text(Hash hash) {
    std::string text(16, '0');
    for (std::size_t place = text.size(); place > 0; hash >>= 4)
        text[--place] = "0123456789abcdef"[hash & 15];
    return text;
}

std::string list_text(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (&item == items.data() ? "" : ", ") + item;
    return text;
}

}  // namespace lockstep::cli
