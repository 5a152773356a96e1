#include <algorithm>
#include <map>
#include <set>

#include <lockstep/present/look_spelling.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/toml.hpp>

#include "looks_reading.hpp"

namespace lockstep::present {
namespace {

/// Each with the first place that has it.
using Spellings = std::map<std::string, loading::Place>;

/// The names in some TOML files, which must outlive it.
struct NamesInFiles {
    explicit NamesInFiles(const ContentFiles& files) {
        for (const auto& [path, text] : files) {
            try {
                if (loading::is_toml(path)) gather(loading::read_toml({path, 1, 1}, text), 0);
            } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the file's own reader reports it
            }
        }
    }

    void gather(const Node& node, int depth) {
        const bool lists_states = node.key == "only_in" || node.key == "hide_in";
        const bool keyed_by_states =
            node.key == "clips" || node.key == "tints" || node.key == "state_effects";
        if (node.is(Node::Form::string)) texts.insert(node.text);
        if (node.is(Node::Form::string) && node.key == "look") looks_used.emplace(node.text, node.place);
        for (const Node& item : node.items) {
            if (depth == 1 && node.key == "look") looks_defined.emplace(item.key, item.key_place);
            if (lists_states) states.emplace(item.text, item.place);
            if (keyed_by_states) states.emplace(item.key, item.key_place);
            gather(item, depth + 1);
        }
    }

    Spellings looks_defined;
    Spellings looks_used;
    Spellings states;
    std::set<std::string> texts;
};

void refuse_slips(const char* what, const Spellings& given, const Spellings& known,
                  const std::set<std::string>& meant = {}) {
    std::vector<std::string> choices;
    choices.reserve(known.size());
    for (const auto& [name, place] : known) choices.push_back(name);
    for (const auto& [name, place] : given) {
        if (known.contains(name) || meant.contains(name)) continue;
        if (const std::string* choice = near_miss(name, choices))
            place.fail(std::string("the game has no ") + what + ' ' + loading::quote(name) +
                       "; did you mean '" + *choice + "'?");
    }
}

}  // namespace

void check_looks_in(const Setup& setup, const ContentFiles& looks) {
    Spellings used = NamesInFiles(setup.content).looks_used;
    for (const auto& [key, value] : setup.overrides) {
        std::string name = value;
        std::erase(name, '"');
        if (key.ends_with(".look")) used.emplace(name, loading::Place{key});
    }
    if (!used.empty()) refuse_slips("look", used, NamesInFiles(looks).looks_defined);
}

void check_added_looks(const ContentFiles& added, const ContentFiles& own, const ContentFiles& content) {
    NamesInFiles given(added);
    NamesInFiles known(own);
    NamesInFiles played(content);
    known.looks_defined.merge(played.looks_used);
    // A look that is the `base` of another is meant, whatever it is called.
    refuse_slips("look", given.looks_defined, known.looks_defined, given.texts);
    refuse_slips("state", given.states, known.states, played.texts);
}

}  // namespace lockstep::present
