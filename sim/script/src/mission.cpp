#include "mission.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/content.hpp>

#include "fault.hpp"
#include "fields.hpp"
#include "follower.hpp"
#include "freeze.hpp"
#include "guard.hpp"
#include "library.hpp"
#include "storage.hpp"

namespace lockstep::script {
namespace {

/// A word, or a string without its quotes.
std::string_view unquoted(const Token& token) {
    if (token.sort != Token::Sort::text) return token.text;
    return token.text.size() > 2 ? token.text.substr(1, token.text.size() - 2) : "";
}

void add_if_free(NameTable& names, std::string_view text) {
    if (names.text(Name(text)).empty()) names.add(text);
}

/// The state in `set_state(e, "open")` or `in_state(e, "open")`, given the position of the function's name;
/// null if it is not a plain string.
const Token* state_argument(const std::vector<Token>& tokens, std::size_t call) {
    int depth = 0;
    for (std::size_t at = call + 1; at + 2 < tokens.size(); ++at) {
        const std::string_view text = tokens[at].text;
        if (text == "(" || text == "{" || text == "[") ++depth;
        if (text == ")" || text == "}" || text == "]") --depth;
        if (depth <= 0) break;
        if (depth > 1 || text != ",") continue;
        const bool alone = tokens[at + 2].text == "," || tokens[at + 2].text == ")";
        return alone && tokens[at + 1].sort == Token::Sort::text ? &tokens[at + 1] : nullptr;
    }
    return nullptr;
}

void check_states_in(const std::vector<Token>& tokens, const std::string& path, loading::StateNames states) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].text != "set_state" && tokens[at].text != "in_state") continue;
        if (const Token* state = state_argument(tokens, at))
            states.add(std::string(unquoted(*state)), {path, static_cast<std::uint32_t>(state->line)});
    }
    states.check();
}

bool names_state(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING && text_at(lua, index) == "state";
}

/// `state` is built when a callback first asks for it, so one that does not pays nothing.
int read_missing_global(lua_State* lua) {
    if (!names_state(lua, 2)) return result(lua, {});
    const Context& context = Context::of(lua);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, "state") != LUA_TNIL) return 1;
    push_stored(lua, context.world.global<Memory>().values, "state");
    if (!lua_istable(lua, -1)) lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "state");
    return 1;
}

int define_global(lua_State* lua) {
    if (names_state(lua, 2)) throw Error("the top level cannot touch `state`; fill it in start()");
    lua_rawset(lua, 1);
    return 0;
}

bool defines_function(lua_State* lua, const char* name) {
    const int type = lua_getglobal(lua, name);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
        wrong_type(lua, -1, "a function for '" + std::string(name) + "'");
    lua_pop(lua, 1);
    return type == LUA_TFUNCTION;
}

/// Blames the function on top of the stack, and pops it.
void blame_function(lua_State* lua) {
    lua_Debug info;
    lua_getinfo(lua, ">S", &info);
    Interpreter::of(lua).blame(std::max(info.linedefined, 1));
}

}  // namespace

Mission::Mission(World& world, std::shared_ptr<const ScriptOptions> options)
    : world_(world),
      options_(std::move(options)),
      path_(world.service<Content>().level().script),
      constant_names_(world.names()),
      elements_(world.rules().elements(), "element"),
      events_(world.rules().events(), "event") {
    const auto file = world.setup().content.find(path_);
    if (file == world.setup().content.end()) throw Error({path_}, "the content has no such script");
    source_ = plain_text(detail::to_utf8(file->second, path_));
    for (const auto& [name, text] : world.service<Content>().names().entries())
        add_if_free(constant_names_, text);
    const std::vector<Token> tokens = tokens_of(source_);
    for (const Token& token : tokens) {
        // Literals that may be names, so that a replay's schema has their text from the start.
        const std::string_view text = token.sort == Token::Sort::text ? unquoted(token) : "";
        if (std::all_of(text.begin(), text.end(), is_word_letter)) add_if_free(constant_names_, text);
    }
    for (const auto& [name, text] : constant_names_.entries()) add_if_free(world.names(), text);
    load();
    check_spelling(tokens);
    check_states_in(tokens, path_, world.service<Content>().state_names());
}

void Mission::load() {
    try {
        interpreter_ = std::make_unique<Interpreter>(options_->limits);
        interpreter_->run([this](lua_State* lua) { run_top_level(lua); });
    } catch (const Fault& fault) {
        fail(fault.line, fault.what());
    }
}

void Mission::run_top_level(lua_State* lua) {
    lua_pushglobaltable(lua);
    open_operators(lua);
    open_basics(lua);
    open_tables(lua);
    open_strings(lua);
    open_entity_functions(lua);
    open_match_functions(lua, options_->functions);
    lua_newtable(lua);
    lua_setfield(lua, -2, "on");
    lua_newtable(lua);
    add_functions(lua, {{"__index", native<read_missing_global>}, {"__newindex", native<define_global>}});
    lua_setmetatable(lua, -2);
    try {
        compile(lua, guard_source(source_, options_->limits));
    } catch (const Fault& fault) {
        interpreter_->blame(fault.line);
        throw;
    }
    lua_call(lua, 0, 0);
    find_callbacks(lua);
    freeze(lua);
}

void Mission::find_callbacks(lua_State* lua) {
    has_start_ = defines_function(lua, "start");
    has_on_tick_ = defines_function(lua, "on_tick");
    handled_.assign(world_.rules().events().size(), false);
    lua_getglobal(lua, "on");
    for (const ScriptValue& key : keys_of(lua, lua_gettop(lua))) {
        push_item(lua, -1, key);
        if (!lua_isfunction(lua, -1)) wrong_type(lua, -1, "only functions in `on`");
        blame_function(lua);
        push(lua, key);
        handled_[events_.index_of(display(lua, -1))] = true;
        lua_pop(lua, 1);
    }
}

std::vector<std::string> Mission::absent_callbacks() const {
    std::vector<std::string> absent;
    if (!has_start_) absent.emplace_back("start");
    if (!has_on_tick_) absent.emplace_back("on_tick");
    for (std::uint32_t type = 0; type < handled_.size(); ++type) {
        if (!handled_[type]) absent.push_back("on." + world_.rules().events()[type].text);
    }
    return absent;
}

/// Any global function may be a timer's, so only one that nothing else mentions is taken for a mistyped
/// callback.
void Mission::check_spelling(const std::vector<Token>& tokens) {
    std::map<std::string_view, std::size_t> mentions;
    for (const Token& token : tokens) ++mentions[unquoted(token)];
    const std::vector<std::string> absent = absent_callbacks();
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        const bool is_global = tokens[at].text == "function" && tokens[at + 2].text == "(" &&
                               (at == 0 || tokens[at - 1].text != "local");
        const Token& name = tokens[at + 1];
        if (!is_global || mentions[name.text] != 1) continue;
        if (const std::string* meant = closest_choice(name.text, absent))
            fail(name.line, "nothing calls '" + std::string(name.text) + "'; did you mean '" + *meant + "'?");
    }
}

void Mission::start() {
    if (has_start_) call([](lua_State* lua) { lua_getglobal(lua, "start"); });
}

void Mission::step() {
    pending_tags_.clear();
    std::vector<Timer>& timers = world_.global<Memory>().timers;
    while (!timers.empty() && timers.front().due <= world_.tick()) {
        const Timer timer = std::move(timers.front());
        timers.erase(timers.begin());
        call([&](lua_State* lua) {
            lua_pushglobaltable(lua);
            push_item(lua, 1, timer.function);
            lua_remove(lua, 1);
            if (!lua_isfunction(lua, 1))
                throw Error("a timer calls '" + timer.function + "', which the script lacks");
            push_stored(lua, timer.argument, "argument");
        });
    }
    if (has_on_tick_) call([](lua_State* lua) { lua_getglobal(lua, "on_tick"); });
    share_names();
}

void Mission::deliver(Entity target, std::uint32_t type, const void* event) {
    if (!handled_[type]) return;
    pending_tags_.clear();
    call([&](lua_State* lua) {
        lua_getglobal(lua, "on");
        lua_getfield(lua, 1, world_.rules().events()[type].text.c_str());
        lua_remove(lua, 1);
        push(lua, target);
        push_field(lua, Record(events_[type], event), events_[type].whole());
    });
}

void Mission::call(const Pusher& push_call) {
    if (!interpreter_) load();
    if (std::exchange(used_revision_, world_.revision()) != world_.revision()) used_ = {};
    const std::size_t names_before = world_.global<Memory>().names.size();
    try {
        Follower follower(*interpreter_, path_, world_.global<Memory>().values);
        interpreter_->run([&](lua_State* lua) { run_callback(lua, push_call); });
    } catch (const Fault& fault) {
        fail(fault.line, fault.what());
    }
    if (world_.global<Memory>().names.size() != names_before) share_names();
}

void Mission::run_callback(lua_State* lua, const Pusher& push_call) {
    Context context{world_, constant_names_, elements_, events_, used_, pending_tags_};
    context.enter(lua);
    push_call(lua);
    lua_pushvalue(lua, 1);
    blame_function(lua);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    check_captured(lua);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, "state") != LUA_TNIL) {
        context.change_memory().values = store(lua, -1, "state");
        lua_pushnil(lua);
        lua_setfield(lua, LUA_REGISTRYINDEX, "state");
    }
    if (context.memory_changed) check_stored_size(lua, world_.global<Memory>());
    used_.instructions += interpreter_->used();
    if (used_.instructions > options_->limits.instructions_per_tick)
        throw Error("the callbacks of one tick may use at most " +
                    std::to_string(options_->limits.instructions_per_tick) + " instructions together");
}

/// For dumps and scenes only: what a script reads never comes from the world's table.
void Mission::share_names() {
    for (const auto& [name, text] : world_.global<Memory>().names) add_if_free(world_.names(), text);
}

void Mission::fail(int line, const std::string& cause) {
    // The failed callback may have left something behind, and the world may yet be restored and stepped.
    interpreter_.reset();
    throw Error({path_, static_cast<std::uint32_t>(std::max(line, 0))},
                "at tick " + std::to_string(world_.tick()) + ": " + cause);
}

}  // namespace lockstep::script
