#include <algorithm>

#include <lockstep/replay/command_text.hpp>

namespace lockstep::detail {
namespace {

/// `name` is the last part of `path`.
std::string present_command_name(const FormerFields& former, const std::string& path,
                                 const std::string& name) {
    const auto renamed = former.renamed.find(path);
    return renamed == former.renamed.end() ? name : renamed->second.substr(renamed->second.rfind('.') + 1);
}

/// Gives the parts of a stored term their present names, and drops those that are gone and said nothing.
class TermRenamer {
public:
    TermRenamer(const Schema& present, const FormerFields& former) : present_(present), former_(former) {}

    /// `usual` is the term's former default, or null.
    void rename(Term& term, const Term* usual, const std::string& path, TypeId id) const {
        const Type& type = present_.types[id];
        if (term.form == Term::Form::list && type.members.size() == 1) {
            for (Term& item : term.parts) rename(item, nullptr, path + "[]", type.members[0].type);
        }
        if (term.form != Term::Form::record) return;
        std::vector<Term> kept;
        for (Term& part : term.parts) {
            const Term* usual_part = part_of(usual, part.key);
            const bool at_default = usual_part != nullptr && *usual_part == part;
            const std::string part_path = path + '.' + part.key;
            if (type.member(part.key) == nullptr)
                part.key = present_command_name(former_, part_path, part.key);
            if (const Member* member = type.member(part.key)) {
                rename(part, usual_part, part_path, member->type);
            } else if (at_default || std::ranges::count(former_.removed, part_path) != 0) {
                continue;
            }
            kept.push_back(std::move(part));
        }
        term.parts = std::move(kept);
    }

private:
    static const Term* part_of(const Term* record, const std::string& key) {
        if (record == nullptr) return nullptr;
        const auto found = std::ranges::find(record->parts, key, &Term::key);
        return found == record->parts.end() ? nullptr : &*found;
    }

    const Schema& present_;
    const FormerFields& former_;
};

/// A name that the game no longer lists is still what the player sent.
void quote_names(Term& term, const NameTable& names) {
    if (term.form == Term::Form::word && !names.text(Name(term.text)).empty() && term.text != "none")
        term.form = Term::Form::quoted;
    for (Term& part : term.parts) quote_names(part, names);
}

}  // namespace

Bytes migrate_command(ByteView bytes, const CommandTypes& from, const CommandTypes& to,
                      const FormerFields& former) {
    std::optional<Term> term = decode_command(bytes, from);
    if (!term) return {bytes.begin(), bytes.end()};
    const CommandType& old = *std::ranges::find(from, term->key, &CommandType::name);
    const std::string path = "commands." + old.name;
    if (std::ranges::count(to, old.name, &CommandType::name) == 0)
        term->key = present_command_name(former, path, old.name);
    if (const auto type = std::ranges::find(to, term->key, &CommandType::name); type != to.end()) {
        const Term usual = term_of(Value(old.schema, old.defaults));
        TermRenamer(type->schema, former).rename(*term, &usual, path, type->schema.root());
    }
    quote_names(*term, old.schema.names);
    return encode_command(*term, to);
}

}  // namespace lockstep::detail
