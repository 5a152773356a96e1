"""Runs inside gdb. It observes one process at a time, and leaves all judgement to the tool.

Each request is a line of JSON on standard input. It is answered by two: one when gdb has taken hold of the
process, and one with the result. debugger.hpp describes the requests.
"""

import functools
import itertools
import json
import os
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Optional, cast

import gdb

Json = dict[str, Any]

# A watchpoint's hit costs about half a millisecond, a counted call a tenth, and a line two.
MOST_WRITES = 4000
MOST_TRACED_COPIES = 64
MOST_COUNTED_CALLS = 50000
MOST_LINES = 5000
MOST_FRAMES = 64
STACK_BYTES = 2**23
# Of a struct or an array among a function's variables.
MOST_VARIABLE_BYTES = 64

NO_OPERATIONS = (b"", b"\x90", b"\x1f\x20\x03\xd5")
LIBRARY_FILE = re.compile(r"^/usr/(include|lib)|/include/(lockstep|c\+\+|boost)/|^(\.\.?/)+(sysdeps|malloc|csu|nptl)/")
LIBRARY_NAME = re.compile(r"(lockstep|std|boost|__gnu_cxx)::")
LIBRARY_IMAGE = re.compile(r"^(/usr)?/lib|/liblockstep\.so")
# The game may have its own, such as Z_Malloc. What these write and work out depends on the heap's history.
ALLOCATOR = re.compile(r"(?i)(malloc|calloc|(\b|_)free)\b|operator (new|delete)")
# Where the game's part of a stack ends.
SERVER = re.compile(r"lockstep::detail::ServedSession::")


def run(command: str) -> str:
    return gdb.execute(command, to_string=True) or ""


def read(address: int, size: int) -> bytes:
    try:
        return bytes(gdb.selected_inferior().read_memory(address, size))
    except (gdb.error, OverflowError):
        return b""


def pc_of(frame: gdb.Frame) -> int:
    return int(frame.pc())


def is_alive() -> bool:
    return gdb.selected_inferior().pid != 0


# Whose code is it?


class Place(NamedTuple):
    file: str
    line: int
    function: str
    function_line: int
    compiler: str


@functools.cache
def lockstep_folders() -> tuple[str, ...]:
    """Those of Lockstep's own sources, if it was built with debug information."""
    symbol = gdb.lookup_global_symbol("lockstep::detail::assertion_failed")
    if symbol is None or symbol.symtab is None:
        return ()
    root = symbol.symtab.fullname().removesuffix("sim/src/base/assert.cpp")
    return tuple(root + part for part in ("sim/", "replay/", "platform/", "bindings/"))


def is_games_source(file: str, function: str) -> bool:
    is_library = LIBRARY_NAME.match(qualified_name(function)) or LIBRARY_FILE.search(file)
    return not is_library and not file.startswith(lockstep_folders())


def is_games(symtab: Optional[gdb.Symtab], function: str) -> bool:
    if symtab is None or LIBRARY_IMAGE.search(symtab.objfile.filename or ""):
        return False
    return is_games_source(symtab.filename, function) and is_games_source(symtab.fullname(), function)


def qualified_name(name: str) -> str:
    """Without result, template arguments and parameters, which compilers spell in their own ways."""
    operator = re.search(r"\boperator(\(\)|[^\w\s(]+|\s+\w+)(?!.*::operator)", name)
    scope = name[: operator.start()] + "?" if operator else name
    count = 1
    while count:
        scope, count = re.subn(r"<[^<>]*>|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}| const\b| &+", "", scope)
    return (scope.split() or [""])[-1].replace("?", operator.group() if operator else "")


def short_name(name: str) -> str:
    return qualified_name(name).rsplit("::", 1)[-1]


def function_blocks(address: int) -> Iterator[gdb.Block]:
    """The functions that were inlined at an address, innermost first, and then the one that holds them."""
    block = gdb.block_for_pc(address)
    while block is not None and not block.is_static and block.start <= address < block.end:
        if block.function is not None:
            yield block
        block = block.superblock


@functools.cache
def addr2line(address: int) -> list[tuple[str, str, str]]:
    """The function, file and line at an address, and then those that it is inlined in."""
    symtab = gdb.find_pc_line(address).symtab
    sections = re.findall(r"(0x\w+) - (0x\w+) is (\.text\S*)", run("info files"))
    found = [(name, int(start, 16)) for start, end, name in sections if int(start, 16) <= address < int(end, 16)]
    if symtab is None or not found or not shutil.which("addr2line"):
        return []
    command = ["addr2line", "-Cfie", symtab.objfile.filename or "", "-j", found[0][0], hex(address - found[0][1])]
    answer = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False).stdout
    return re.findall(r"(.*)\n(.*):([1-9]\d*).*\n", answer)


def second_opinion(address: int) -> tuple[Place, ...]:
    """In optimised code, gdb can lose an inlined function or its lines. addr2line reads them by itself."""
    symtab = gdb.find_pc_line(address).symtab
    return tuple(
        Place(os.path.normpath(file), int(line), short_name(function), 0, compiler_of(symtab))
        for function, file, line in addr2line(address)
        if symtab is not None and is_games_source(file, function)
    )


def is_optimised_by_flags(symtab: Optional[gdb.Symtab]) -> bool:
    """Only GCC notes its flags."""
    return symtab is not None and ["0", *re.findall(r" -O(\w*)", symtab.producer)][-1] != "0"


def compiler_of(symtab: gdb.Symtab) -> str:
    return "clang" if "clang" in symtab.producer else symtab.producer.split()[0]


@functools.cache
def places_at(address: int) -> tuple[tuple[Place, ...], bool]:
    """The game's lines at an address, and whether the innermost line of all is one of them."""
    found: list[Place] = []
    innermost = False
    line_entry = gdb.find_pc_line(address)
    symtab, line = line_entry.symtab, line_entry.line
    for depth, block in enumerate(function_blocks(address)):
        function = block.function
        assert function is not None
        # A library may well inline a game's callback, so a line and a name that are both the game's stand.
        is_doubtful = is_games(symtab, "") != is_games(function.symtab, function.name)
        if depth == 0 and is_doubtful and not is_games(symtab, function.name):
            if is_optimised_by_flags(symtab) and second_opinion(address):
                return second_opinion(address), True
        if line and is_games(symtab, function.name):
            path, start = os.path.normpath(symtab.fullname()), gdb.find_pc_line(block.start).line
            found.append(Place(path, line, short_name(function.name), start, compiler_of(symtab)))
            innermost |= depth == 0
        # An inlined function's symbol has the place of its call.
        symtab, line = function.symtab, function.line
    return tuple(found), innermost


loaded_libraries: set[str] = set()


def load_library(path: Optional[str]) -> bool:
    """Most libraries are never on a stack, and reading them all for each clone would take most of the time."""
    if path is None or path in loaded_libraries:
        return False
    loaded_libraries.add(path)
    run("sharedlibrary " + re.sub(r"\W", ".", os.path.basename(path)))
    return True


def real_frames(whole: bool = False) -> list[gdb.Frame]:
    """Unless `whole`, only those inside the request that is being served."""
    frames: list[gdb.Frame] = []
    for frame in unwind():
        if SERVER.match(frame.name() or "") and not whole:
            break
        if load_library(gdb.solib_name(pc_of(frame))):
            return real_frames(whole)
        frames.append(frame)
    return frames


def unwind() -> Iterator[gdb.Frame]:
    frame: Optional[gdb.Frame] = gdb.newest_frame()
    for _ in range(MOST_FRAMES * 4):
        if frame is None:
            return
        if frame.type() != gdb.INLINE_FRAME:
            yield frame
        try:
            frame = frame.older()
        except gdb.error:
            return


def exact_place(address: int, place: Place) -> Place:
    """Optimised code lists several lines at one address. gdb takes the last that begins a statement, which may
    never run, and addr2line the one that the instruction belongs to."""
    if is_optimised_by_flags(gdb.find_pc_line(address).symtab):
        for _, file, line in addr2line(address)[:1]:
            if os.path.normpath(file) == place.file:
                return place._replace(line=int(line))
    return place


def game_stack(after_instruction: bool) -> list[Json]:
    """A watchpoint stops after its instruction, and a fault on it. Every other frame is after a call."""
    stack: list[Json] = []
    for depth, frame in enumerate(real_frames()):
        address = pc_of(frame) - (1 if depth or after_instruction else 0)
        places, innermost = places_at(address)
        if depth == 0 and innermost:
            places = (exact_place(address, places[0]), *places[1:])
        stack += [place._asdict() for place in places]
    if not stack and is_optimised_by_flags(gdb.newest_frame().find_sal().symtab):
        stack = [place._asdict() for place in second_opinion(pc_of(gdb.newest_frame()) - after_instruction)]
    return [frame for frame in stack[:MOST_FRAMES] if frame["function"] != "main"]


def is_unoptimised(frame: gdb.Frame) -> bool:
    """Where the flags are not known, optimised code shows by keeping some variable out of the stack."""
    symtab = frame.find_sal().symtab
    if symtab is None or frame.type() == gdb.INLINE_FRAME:
        return False
    if compiler_of(symtab) == "GNU":
        return not is_optimised_by_flags(symtab)
    return not re.search(r"multi-location|optimized out|variable in \$", run(f"info scope *{pc_of(frame)}"))


def first_game_frame() -> Optional[gdb.Frame]:
    return next((frame for frame in real_frames() if places_at(pc_of(frame) - 1)[0]), None)


class Hook(gdb.Breakpoint):
    """Calls `action` on each hit, and stops only if that returns true."""

    def __init__(self, where: str, action: Callable[[], Optional[bool]], watch: bool = False) -> None:
        if watch:
            super().__init__(where, gdb.BP_WATCHPOINT, gdb.WP_WRITE, True)
        else:
            super().__init__(where, gdb.BP_BREAKPOINT, internal=True)
        self.action = action

    def stop(self) -> bool:
        try:
            return bool(self.action())
        except Exception as error:
            failures.append(error)
            return True


hooks: list[gdb.Breakpoint] = []
failures: list[Exception] = []
watchers: list[Callable[[], Optional[bool]]] = []


def check_watched() -> bool:
    """One wide store can change several watched words, of which gdb reports only one."""
    stops = [check() for check in watchers]
    return any(stops)


def watch_bytes(address: int, size: int, on_change: Callable[[bytes, bytes], Optional[bool]]) -> None:
    """A debug register covers one aligned word, which may hold a neighbour too."""
    held = read(address, size)

    def check() -> Optional[bool]:
        nonlocal held
        before, held = held, read(address, size)
        return held != before and on_change(before, held)

    watchers.append(check)
    words = [(address, size)] if address % size == 0 and size in (1, 2, 4, 8) else []
    for start, length in words or [(word, 8) for word in range(address & ~7, address + size, 8)]:
        hooks.append(Hook(f"*(char(*)[{length}]){start}", check_watched, watch=True))


# Watching writes.


def copy_source(address: int, size: int, freed: list[range]) -> Optional[int]:
    """Where the write that has just happened copied from, if it seems to be part of a copy.

    A copy has a pointer into its source and one into its target, at the same offset, in registers or near the
    top of the stack. So each pair of such words gives a guess, and the best has the most bytes in common with the
    target, around the write. Of equals, a block that was freed is an older copy. The tool then watches that place,
    and so tests the guess.
    """
    reach = 32
    frame = gdb.newest_frame()
    top = int(frame.read_register("sp"))
    word = "Q" if gdb.lookup_type("long").sizeof == 8 else "I"
    words = {value for (value,) in struct.iter_unpack(word, read(top - 64, 256))}
    for register in frame.architecture().registers("general"):
        value = frame.read_register(register)
        if value.type.sizeof == struct.calcsize(word) and value.type.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_PTR):
            words.add(int(value) % 2**64)
    pointers = [value for value in words if value > 0xFFFF and not -4096 < value - top < STACK_BYTES]
    targets = [value for _, value in sorted((abs(value - address), value) for value in pointers)[:4]]
    here = read(address - reach, size + 2 * reach)
    # A library that writes a game's field does little but copy. The game itself must show more.
    least = 2 if places_at(pc_of(frame) - 1)[1] else 0
    guesses: list[tuple[int, int, int]] = []
    for source in sorted({address + value - target for value in pointers for target in targets} - {address}):
        there = read(source - reach, size + 2 * reach)
        if not here or not there or there[reach:-reach] != here[reach:-reach]:
            continue
        score = 0
        for side in (range(reach - 1, -1, -1), range(reach + size, len(here))):
            for at in side:
                if here[at] != there[at]:
                    break
                score += here[at] != 0
        if score >= least:
            guesses.append((score, -sum(source in block for block in freed), source))
    return sorted(guesses)[-1][2] if guesses else None


class Copies:
    """A short memcpy has lost its source by the time that it writes. So each call of the C library that has once
    written a field is noted as it is made, from the next run on."""

    calls: set[int] = set()

    def __init__(self) -> None:
        self.last = (0, 0, 0)
        self.learnt = False
        hooks.extend(Hook(f"*{address}", self.note_call) for address in self.calls)

    def note_call(self) -> None:
        self.last = (argument(0), argument(1), argument(2))

    def source(self, address: int) -> Optional[int]:
        """0 for the stack, whose temporaries are not followed."""
        frames = real_frames()
        if len(frames) < 2 or "/libc.so" not in (gdb.solib_name(pc_of(frames[0])) or "") or not argument_registers():
            return None
        after = pc_of(frames[1])
        # On x86 a call is direct, or through a table or a register.
        length = {0xE8: 5}.get(read(after - 5, 1)[0], 6 if read(after - 6, 1) == b"\xff" else 2)
        call = after - (length if "x86" in frames[0].architecture().name() else 4)
        if call not in self.calls and (length != 2 or read(call, 1) == b"\xff"):
            self.calls.add(call)
            self.learnt = True
        target, source, size = self.last
        if not 0 <= address - target < size or source <= 0xFFFF:
            return None
        return 0 if 0 <= source - int(frames[0].read_register("sp")) < STACK_BYTES else source + address - target


def argument_registers() -> tuple[str, ...]:
    processor = gdb.selected_inferior().architecture().name()
    return ("rdi", "rsi", "rdx") if "x86-64" in processor else ("x0", "x1", "x2") if "aarch64" in processor else ()


def argument(index: int) -> int:
    return int(gdb.newest_frame().read_register(argument_registers()[index])) % 2**64


def is_in_allocator(stack: list[Json]) -> bool:
    libraries = itertools.takewhile(lambda frame: not places_at(pc_of(frame) - 1)[0], real_frames())
    names = [frame.name() or "" for frame in libraries] + [frame["function"] for frame in stack[:1]]
    return any(ALLOCATOR.search(name) for name in names)


def watch(request: Json, ready: Callable[[], None]) -> Json:
    events: list[Json] = []
    freed: list[range] = []
    copies = Copies()

    def note_write(index: int, target: Json, before: bytes, after: bytes) -> bool:
        event: Json = {"target": index, "before": int.from_bytes(before, sys.byteorder)}
        event["value"] = int.from_bytes(after, sys.byteorder)
        event["stack"] = game_stack(True)
        event["by_game"] = places_at(pc_of(gdb.newest_frame()) - 1)[1]
        event["by_allocator"] = is_in_allocator(event["stack"])
        frame = first_game_frame()
        event["unoptimised"] = frame is not None and unoptimised_at(frame)
        if len(events) < MOST_TRACED_COPIES and not event["by_allocator"]:
            source = copies.source(target["address"])
            if source is None:
                source = copy_source(target["address"], target["size"], freed)
            event["source"] = source or None
        if request["script_place"]:
            line, clock, file = struct.unpack("II248s", read(request["script_place"], 256))
            event["clock"] = clock
            if line:
                script = Place(file.rstrip(b"\0").decode(errors="replace"), line, "", 0, "")
                event["stack"].insert(0, script._asdict())
                event["unoptimised"] = None
        events.append(event)
        return len(events) > MOST_WRITES

    def note_free() -> None:
        """In glibc, the word before a block has its size."""
        block = argument(0)
        size = int.from_bytes(read(block - 8, 8), sys.byteorder) & ~7 if block else 0
        freed.append(range(block, block + size - 8))
        for index, target in enumerate(request["targets"]):
            if target["address"] in freed[-1]:
                events.append({"target": index, "freed": True})

    known: dict[int, bool] = {}

    def unoptimised_at(frame: gdb.Frame) -> bool:
        if pc_of(frame) not in known:
            known[pc_of(frame)] = is_unoptimised(frame)
        return known[pc_of(frame)]

    for index, target in enumerate(request["targets"]):
        watch_bytes(target["address"], target["size"], functools.partial(note_write, index, target))
    if request["frees"] and argument_registers():
        hooks.append(Hook("*__libc_free", note_free))
    ready()
    run("continue")
    if is_alive():
        raise gdb.GdbError(f"the field is written more than {MOST_WRITES} times in one step")
    return {"events": events, "again": copies.learnt}


def crash(_request: Json, ready: Callable[[], None]) -> Json:
    """A runtime may handle such a signal and go on, so only the last one counts."""
    stack: list[Json] = []
    signals = "SIGSEGV SIGBUS SIGFPE SIGILL SIGABRT"
    run(f"handle {signals} stop")
    ready()
    try:
        while True:
            outcome = run("continue")
            if not is_alive():
                return {"stack": [] if "exited" in outcome else stack}
            stack = game_stack(False)
    finally:
        run(f"handle {signals} nostop noprint")


# Following a function line by line.


def leaves(name: str, value: gdb.Value) -> Iterator[tuple[str, str]]:
    """Addresses differ between any two processes, and so do the insides of a library's types."""
    kind = value.type.strip_typedefs()
    tag = kind.unqualified().name or ""
    if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        yield from leaves(name, value.referenced_value())
    elif kind.code == gdb.TYPE_CODE_PTR:
        yield name, "a pointer" if int(value) else "null"
    elif kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_ENUM, gdb.TYPE_CODE_BOOL):
        yield name, str(int(value))
    elif kind.code == gdb.TYPE_CODE_FLT:
        yield name, f"{float(value):.9g}" if kind.sizeof == 4 else repr(float(value))
    elif tag == "lockstep::Fixed":
        yield name, f"{int(value['raw_']) / 65536:.10g}"
    elif kind.sizeof > MOST_VARIABLE_BYTES or re.match("std::|__gnu_cxx::|boost::|lockstep::CallSite", tag):
        return
    elif kind.code == gdb.TYPE_CODE_ARRAY and kind.target().sizeof:
        for index in range(kind.sizeof // kind.target().sizeof):
            yield from leaves(f"{name}[{index}]", value[index])
    elif kind.code == gdb.TYPE_CODE_STRUCT:
        for field in kind.fields():
            if hasattr(field, "bitpos") and not field.artificial:
                yield from leaves(name if field.is_base_class else f"{name}.{field.name}", value[field])


def readable_leaves(name: str, get: Callable[[], gdb.Value]) -> dict[str, str]:
    try:
        return dict(leaves(name, get()))
    except gdb.error:
        return {}


def is_input(symbol: gdb.Symbol) -> bool:
    """A reference that is not const may be to something that the function has yet to fill in."""
    if not symbol.is_argument or symbol.type is None:
        return False
    kind = symbol.type.strip_typedefs()
    return kind.code != gdb.TYPE_CODE_REF or str(kind.target()).startswith("const ")


def variables(frame: gdb.Frame, arguments: bool = False) -> dict[str, str]:
    found: dict[str, str] = {}
    hidden: set[str] = set()
    block: Optional[gdb.Block] = frame.block()
    while block is not None:
        for symbol in cast(Iterable[gdb.Symbol], block):
            wanted = is_input(symbol) if arguments else symbol.is_argument or symbol.is_variable
            if wanted and symbol.name not in hidden and not symbol.name.startswith("__"):
                hidden.add(symbol.name)
                found |= readable_leaves(symbol.name, functools.partial(symbol.value, frame))
        block = None if block.function else block.superblock
    return found


@functools.cache
def line_table(symtab_address: int) -> list[tuple[int, int]]:
    symtab = gdb.find_pc_line(symtab_address).symtab
    return sorted((entry.pc, entry.line) for entry in symtab.linetable()) if symtab else []


def lines_in(block: gdb.Block) -> list[tuple[int, int]]:
    return [(pc, line) for pc, line in line_table(block.start) if block.start <= pc < block.end and line]


def is_shared_variable(word: str, block: gdb.Block) -> bool:
    """A global, a static or a member of `this`, which other functions can write."""
    symbol, is_member = gdb.lookup_symbol(word, block)
    if symbol is None or symbol.type is None:
        return is_member
    return symbol.addr_class == gdb.SYMBOL_LOC_STATIC and not str(symbol.type).startswith("const ")


def describe_function(block: gdb.Block) -> Json:
    """With its text, unless the file has changed since the program was built."""
    place = places_at(block.start)[0][0]
    entries = lines_in(block)
    ends = [pc for pc, _ in entries[1:]] + [block.end]
    # GCC gives a line that does nothing, such as an assertion that is off, an instruction that does nothing.
    busy = {line for (pc, line), end in zip(entries, ends) if read(pc, end - pc) not in NO_OPERATIONS}
    code = sorted(line for line in busy | {place.line, entries[-1][1]} if line >= place.line)
    text: list[str] = []
    try:
        program = gdb.find_pc_line(block.start).symtab.objfile.filename or ""
        if os.path.getmtime(place.file) <= os.path.getmtime(program):
            with open(place.file, errors="replace") as source:
                text = [line.strip() for line in source.read().split("\n")[code[0] - 1 : code[-1]]]
    except OSError:
        pass
    words = set(re.findall(r"\b[A-Za-z_]\w*", " ".join(text)))
    about = {"file": place.file, "name": place.function, "compiler": place.compiler, "code": code, "text": text}
    return {**about, "shared": [word for word in words if is_shared_variable(word, block)]}


def entry_points(frame: Json) -> set[int]:
    """Past the prologue of each function that a frame may stand for in this build, which may be another."""
    file = os.path.basename(frame["file"])
    starts: set[int] = set()
    # A lambda cannot be found by name.
    for spec in (frame["function"], frame["function_line"], frame["line"]):
        try:
            found = gdb.decode_line(f"'{file}':{spec}")[1] or ()
        except gdb.error:
            continue
        for line_entry in found:
            for block in list(function_blocks(line_entry.pc))[-1:]:
                if block.function and short_name(block.function.name) == frame["function"]:
                    starts.add(next((pc for pc, _ in lines_in(block) if pc > block.start), block.start))
        if starts and frame["function"] != "operator()":
            break
    return starts


def count_calls(stack: list[Json], on_entry: Callable[[int, list[int]], bool]) -> None:
    """`on_entry` gets a level of the stack, and how often it and each outer one have been entered."""
    counts = [0] * len(stack)

    def enter(level: int) -> bool:
        counts[level] += 1
        return on_entry(level, counts[level:]) or sum(counts) > MOST_COUNTED_CALLS

    for level, frame in enumerate(stack):
        hooks.extend(Hook(f"*{address}", functools.partial(enter, level)) for address in entry_points(frame))


def on_nth_write(target: Json, action: Callable[[], Optional[bool]]) -> None:
    left = target["ordinal"] + 1

    def count(_before: bytes, _after: bytes) -> Optional[bool]:
        nonlocal left
        left -= 1
        return left == 0 and action()

    watch_bytes(target["address"], target["size"], count)


def census(request: Json, ready: Callable[[], None]) -> Json:
    """Names each call on a write's stack by the counts at its entry, by which the other build can find it too.

    A call that was under way before the systems began has only zeros.
    """
    stack = request["stack"]
    entries: dict[tuple[int, int], list[int]] = {}
    calls: list[list[int]] = []

    def caller_of(frame: gdb.Frame) -> int:
        older = frame.older()
        return int(older.read_register("sp")) if older else 0

    def note_entry(level: int, counts: list[int]) -> bool:
        entries[level, caller_of(gdb.newest_frame())] = counts
        return False

    def note_write() -> bool:
        frames = [frame for frame in real_frames() if places_at(pc_of(frame) - 1)[0]]
        for level, frame in enumerate(frames):
            resumed = [0] * (len(stack) - level) if caller_of(frame) in under_way else []
            calls.append(entries.get((level, caller_of(frame)), resumed))
        return True

    under_way = {caller_of(frame) for frame in real_frames(whole=True)}
    count_calls(stack, note_entry)
    on_nth_write(request["target"], note_write)
    ready()
    run("continue")
    return {"calls": calls}


class Return(gdb.FinishBreakpoint):
    def __init__(self, frame: gdb.Frame) -> None:
        super().__init__(frame, internal=True)
        self.result: Optional[dict[str, str]] = None

    def stop(self) -> bool:
        value = self.return_value
        self.result = {} if value is None else readable_leaves("", functools.partial(gdb.Value, value))
        return True


class Call:
    """A function that is being followed. `record` is what the tool gets."""

    def __init__(self, frame: gdb.Frame, functions: dict[int, Json]) -> None:
        block = list(function_blocks(pc_of(frame)))[-1]
        if block.start not in functions:
            functions[block.start] = describe_function(block)
        self.frame = frame
        self.end = Return(frame)
        hooks.append(self.end)
        self.known: dict[str, str] = {}
        self.events: list[Json] = []
        arguments = list(variables(frame, arguments=True).items())
        self.record: Json = {"function": str(block.start), "arguments": arguments, "events": self.events}
        self.line = 0
        self.note_line()

    def note_line(self) -> None:
        """A variable that comes into scope has been given no value yet."""
        now = variables(self.frame)
        self.events.extend({"gone": name} for name in self.known.keys() - now.keys())
        for name, value in now.items():
            if self.known.get(name) != value:
                self.events.append({"set" if name in self.known else "found": name, "value": value})
        self.known = now
        if self.line != (line := self.frame.find_sal().line):
            self.events.append({"line": line})
        self.line = line


def is_worth_following(frame: gdb.Frame) -> bool:
    is_own = frame.type() != gdb.INLINE_FRAME and places_at(pc_of(frame))[1]
    return is_own and not ALLOCATOR.search(short_name(frame.name() or ""))


def follow(request: Json, ready: Callable[[], None]) -> Json:
    """Steps through one call and the game's functions that it calls, up to the write."""
    arrived = written = False
    wanted = request["call"]

    def note_entry(level: int, counts: list[int]) -> bool:
        nonlocal arrived
        arrived = level == 0 and counts == wanted
        return any(count > most for count, most in zip(counts, wanted[level:])) or arrived

    def note_write() -> bool:
        nonlocal written
        written = True
        return True

    def note_return() -> bool:
        nonlocal arrived
        arrived = True
        return True

    if any(wanted):
        count_calls(request["stack"], note_entry)
    else:
        places = [(pc_of(frame), places_at(pc_of(frame) - 1)[0]) for frame in real_frames(whole=True)]
        found = [pc for pc, lines in places if lines and lines[-1].function == request["stack"][0]["function"]]
        hooks.extend(Hook(f"*{pc}", note_return) for pc in found[:1])
    counters = list(hooks)
    if request["target"]:
        on_nth_write(request["target"], note_write)
    ready()
    run("continue")
    if not arrived or not is_alive():
        return {"call": None}
    if not is_unoptimised(gdb.newest_frame()):
        return {"call": None, "optimised": True}
    for counter in counters:
        counter.delete()

    functions: dict[int, Json] = {}
    open_calls = [Call(gdb.newest_frame(), functions)]
    open_calls[0].record["resumed"] = not any(wanted)
    result = {"call": open_calls[0].record, "functions": functions}
    # A library may call back into the game on the way to the write, as a loop over entities does.
    callbacks = {address for frame in request["inner"] for address in entry_points(frame)}
    hooks.extend(Hook(f"*{address}", lambda: True) for address in callbacks)
    command = "step"
    for _ in range(MOST_LINES):
        run(command)
        call = open_calls[-1]
        if written:
            call.events.append({"write": True})
            break
        if call.end.result is not None:
            call.record["result"] = list(call.end.result.items())
            open_calls.pop()
            if not open_calls:
                break
            call = open_calls[-1]
        if not is_alive() or not call.frame.is_valid():
            # The systems have ended, or an exception has passed.
            for unfinished in open_calls:
                unfinished.record["result"] = []
            break
        command = "step"
        frame = gdb.newest_frame()
        is_called = frame.older() == call.frame or pc_of(frame) in callbacks
        if frame == call.frame:
            call.note_line()
        elif is_called and is_worth_following(frame) and len(open_calls) < MOST_FRAMES:
            open_calls.append(Call(frame, functions))
            call.events.append({"call": open_calls[-1].record})
        elif frame.type() != gdb.INLINE_FRAME:
            real_frames()
            command = "finish"
    return result


# Naming memory.


def number_ranges(kind: gdb.Type, offset: int) -> Iterator[tuple[int, int, bool]]:
    """The offset and size of each part that is no padding, and whether it is a pointer. Unions may be stale."""
    kind = kind.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_STRUCT:
        for field in kind.fields():
            if hasattr(field, "bitpos") and field.type is not None and field.bitpos is not None:
                start = offset + field.bitpos // 8
                yield from [(start, 1, False)] if field.bitsize else number_ranges(field.type, start)
    elif kind.code == gdb.TYPE_CODE_ARRAY and kind.target().sizeof:
        parts = list(number_ranges(kind.target(), 0))
        if parts == [(0, kind.target().sizeof, False)]:
            yield offset, kind.sizeof, False
            return
        for start in range(offset, offset + kind.sizeof, kind.target().sizeof)[:256]:
            yield from ((start + at, size, pointer) for at, size, pointer in parts)
    elif kind.code != gdb.TYPE_CODE_UNION:
        yield offset, kind.sizeof, kind.code in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_METHODPTR)


def members_of(kind: gdb.Type, offset: int) -> Iterator[Json]:
    for field in kind.strip_typedefs().fields():
        if getattr(field, "bitpos", None) is None or field.artificial or field.type is None:
            continue
        start = offset + (field.bitpos or 0) // 8
        if field.is_base_class:
            yield from members_of(field.type, start)
        elif field.name:
            parts = [(0, 1, False)] if field.bitsize else list(number_ranges(field.type, 0))
            size = (field.bitsize + 7) // 8 or field.type.strip_typedefs().sizeof
            yield {"name": field.name, "offset": start, "size": size, "parts": parts}


def members(request: Json, ready: Callable[[], None]) -> Json:
    ready()
    run("set language c++")
    try:
        kind = gdb.lookup_type(request["type"].replace("{anonymous}", "(anonymous namespace)"))
        return {"members": list(members_of(kind, 0))}
    except gdb.error:
        return {"members": None}
    finally:
        run("set language c")


def symbols(request: Json, ready: Callable[[], None]) -> Json:
    """The variable that each address is in, and how far in."""
    ready()
    # gdb would take some names in C for those of Ada, and shorten them.
    run("set print demangle off")
    found: list[Optional[tuple[str, int]]] = []
    for address in request["addresses"]:
        match = re.match(r"(.+?)(?: \+ (\d+))? in section \.[lt]?(?:data|bss)", run(f"info symbol {address}"))
        name = match[1] if match else ""
        if name.startswith("_Z"):
            name = run("demangle -l c++ " + name.split(".")[0].split("@")[0]).strip()
        is_own = not LIBRARY_NAME.match(qualified_name(name)) and "guard variable" not in name
        found.append((name, int(match[2] or 0)) if match and is_own else None)
    run("set print demangle on")
    return {"symbols": found}


REQUESTS = {action.__name__: action for action in (watch, crash, census, follow, members, symbols)}


def let_go() -> None:
    for hook in hooks:
        if hook.is_valid():
            hook.delete()
    hooks.clear()
    watchers.clear()
    if is_alive():
        run("detach")


def serve() -> None:
    # gdb prints where it stops, which is no part of the answers.
    answers = os.fdopen(os.dup(1), "w")
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)

    def answer(result: Json) -> None:
        print("\0" + json.dumps(result), file=answers, flush=True)

    for setting in ("pagination off", "confirm off", "language c", "print frame-arguments none", "auto-solib-add off"):
        run("set " + setting)
    run("handle all nostop noprint pass")
    while line := sys.stdin.readline():
        request = json.loads(line)
        try:
            run(f"attach {request['process']}")
            loaded_libraries.clear()
            for library in [gdb.solib_name(pc_of(gdb.newest_frame())), *request["libraries"]]:
                load_library(library)
            result = REQUESTS[request["do"]](request, lambda: answer({}))
        except Exception as error:
            failures.append(error)
        if failures:
            result = {"error": str(failures[0])}
            failures.clear()
        let_go()
        answer(result)


serve()
