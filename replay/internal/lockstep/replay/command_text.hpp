#pragma once

/// Commands by the names of their fields: as a tree, and as text such as
/// `move{units=[#4 @scout] goal={x=1.5 y=-2}}`. See docs/reference/commands.md.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/game.hpp>

namespace lockstep::detail {

/// A command or a part of one, free of any type.
struct Term {
    enum class Form : std::uint8_t { word, quoted, record, list };

    Form form = Form::word;
    /// Its name in the record that holds it. That of a whole command is the command's; a raw one has none,
    /// and is a word of hex.
    std::string key;
    std::string text;
    std::vector<Term> parts;

    friend bool operator==(const Term&, const Term&) = default;
};

/// The entities that have a tag, lowest first.
using TagFinder = std::function<std::vector<Entity>(std::string_view tag)>;

/// Commands between spaces. Throws `Error` for bad syntax, or past the limits.
std::vector<Term> parse_commands(std::string_view text);
/// A field that is left out gets its default. Throws `Error`, naming the field, for one that does not fit.
Bytes encode_command(const Term& command, const CommandTypes& types, const TagFinder& tagged = {});
/// Nothing unless the bytes are exactly one command of `types`.
std::optional<Term> decode_command(ByteView bytes, const CommandTypes& types);
Term term_of(const Value& value);

/// One line that is safe in a terminal, and reads back as `bytes`. It is hex unless they decode.
std::string command_text(ByteView bytes, const CommandTypes& types);
/// All that `player` gives in `input`, between spaces.
std::string commands_text(const TickInput& input, std::uint32_t player, const CommandTypes& types);
/// Such as `move{units goal}`.
std::string signature_text(const CommandType& type);

/// The entities that a command names, if it decodes.
std::vector<Entity> entities_named(ByteView bytes, const CommandTypes& types);

/// A command of `from` as one of `to`, by name. Bytes that were never a command stay as they are. Throws
/// `Error` if something that it says would be lost.
Bytes migrate_command(ByteView bytes, const CommandTypes& from, const CommandTypes& to,
                      const FormerFields& former);

}  // namespace lockstep::detail
