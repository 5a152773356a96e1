/* Part of <lockstep/lockstep.h>: names a game's state where it lies. The same calls hash, save, describe and
 * load it. A hash calls the walk on every tick, so numbers are copied inline. docs/reference/walks.md is the
 * manual. */
#ifndef LOCKSTEP_WALK_H
#define LOCKSTEP_WALK_H

#ifndef LOCKSTEP_LOCKSTEP_H
#error "include <lockstep/lockstep.h>"
#endif

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The low four bits are the size in memory. A `long` is stored in eight bytes, so that Windows and Linux
 * agree. */
typedef enum lockstep_type {
    LOCKSTEP_FIXED = 0x04, /* An int32_t that is shown as a number with 16 fraction bits. */
    LOCKSTEP_I8 = 0x11,
    LOCKSTEP_I16 = 0x12,
    LOCKSTEP_I32 = 0x14,
    LOCKSTEP_I64 = 0x18,
    LOCKSTEP_U8 = 0x21,
    LOCKSTEP_U16 = 0x22,
    LOCKSTEP_U32 = 0x24,
    LOCKSTEP_U64 = 0x28,
    LOCKSTEP_F32 = 0x34,
    LOCKSTEP_F64 = 0x38,
    LOCKSTEP_BOOL = 0x41,
    LOCKSTEP_NARROW_LONG = 0x54,
    LOCKSTEP_NARROW_ULONG = 0x64,
    LOCKSTEP_NO_NUMBER = 0x71,
    LOCKSTEP_ARRAY_OF = 0x100 /* Added to any of them. */
} lockstep_type;

#define LOCKSTEP_LONG (sizeof(long) == 8 ? LOCKSTEP_I64 : LOCKSTEP_NARROW_LONG)
#define LOCKSTEP_ULONG (sizeof(long) == 8 ? LOCKSTEP_U64 : LOCKSTEP_NARROW_ULONG)

/* Only the functions below may touch it. */
struct lockstep_walk {
    unsigned char* next;
    unsigned char* limit;
    uint32_t items;
};

/* If so, fields are written to, and the game makes room for the items of its lists. */
LOCKSTEP_API lockstep_bool lockstep_loading(lockstep_walk* walk);

/* A number of `type`, or an array of them, that takes `bytes` at `at`. The only field of an item needs no
 * name. */
LOCKSTEP_API void lockstep_field(lockstep_walk* walk, const char* name, void* at, int type, size_t bytes);
/* For what has no address, such as a bit-field: `unit->alive = lockstep_value(walk, "alive", unit->alive)`.
 */
LOCKSTEP_API int64_t lockstep_value(lockstep_walk* walk, const char* name, int64_t present);
/* Text that ends in a null, in a buffer of `size` bytes. */
LOCKSTEP_API void lockstep_text(lockstep_walk* walk, const char* name, char* buffer, size_t size);

/* Groups the fields up to lockstep_end under a name. */
LOCKSTEP_API void lockstep_begin(lockstep_walk* walk, const char* name);
LOCKSTEP_API void lockstep_end(lockstep_walk* walk);

/* Starts a list of at most `most` items. Ask for items until there is none. */
LOCKSTEP_API void lockstep_list(lockstep_walk* walk, const char* name, uint32_t most);
/* `more` says whether the game has another item. The result says whether to walk one; during a load it comes
 * from the stored list. */
LOCKSTEP_API lockstep_bool lockstep_item(lockstep_walk* walk, lockstep_bool more);

/* Gives this address the next id, from 0, by which a pointer before or after it is stored. */
LOCKSTEP_API void lockstep_object(lockstep_walk* walk, void* address, size_t size);
/* `slot` is the address of a pointer to such an object of at least `size` bytes, or of a null one. A load
 * sets it when the walk has ended. A pointer to anything else is an error, or if it is `weak`, counts as
 * null. */
LOCKSTEP_API void lockstep_pointer(lockstep_walk* walk, const char* name, void* slot, size_t size,
                                   lockstep_bool weak);
/* `slot` is the address of a pointer into `array`, or of a null one. It is stored as the index, or -1. */
LOCKSTEP_API void lockstep_index(lockstep_walk* walk, const char* name, void* slot, const void* array,
                                 size_t count, size_t item_size);

/* A row of a table that describes a struct. */
typedef struct lockstep_member {
    const char* name;
    size_t offset;
    int type;
    size_t bytes;
} lockstep_member;

/* The members of `object`. The table ends with a row that has no name. */
LOCKSTEP_API void lockstep_table(lockstep_walk* walk, void* object, const lockstep_member* table);

#ifdef __cplusplus
}
#endif

/* The same for short, and faster. These may evaluate an argument more than once. Those that take a list take
 * up to 24 names. */

/* A number or an array of numbers, whose type the compiler knows. */
#define LOCKSTEP_FIELD(walk, name, at) \
    lockstep_detail_field(walk, name, at, LOCKSTEP_TYPE_AT(at), sizeof *(at))
/* Variables, under their own names. */
#define LOCKSTEP_GLOBALS(walk, ...) LOCKSTEP_DETAIL_GROUP(walk, , LOCKSTEP_TYPE_AT, __VA_ARGS__)
/* Members of the struct that `object` points to. */
#define LOCKSTEP_MEMBERS(walk, object, ...) \
    LOCKSTEP_DETAIL_GROUP(walk, (object)->, LOCKSTEP_TYPE_AT, __VA_ARGS__)
/* Those that are an int32_t with 16 fraction bits. */
#define LOCKSTEP_FIXED_MEMBERS(walk, object, ...) \
    LOCKSTEP_DETAIL_GROUP(walk, (object)->, LOCKSTEP_DETAIL_FIXED_AT, __VA_ARGS__)
/* A row for lockstep_table. */
#define LOCKSTEP_MEMBER(type, name)                                                    \
    {#name, offsetof(type, name), LOCKSTEP_TYPE_AT(&LOCKSTEP_DETAIL_NONE(type)->name), \
     sizeof(LOCKSTEP_DETAIL_NONE(type)->name)}

#define LOCKSTEP_ITEM(walk, more) lockstep_detail_item(walk, more)
/* Runs the statement after it for each of `count` items, with the index in `i`. A load keeps that count. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `i` is a name */
#define LOCKSTEP_EACH(walk, name, i, count)                                           \
    for (int i = (lockstep_list(walk, name, LOCKSTEP_DETAIL_AS(uint32_t, count)), 0); \
         LOCKSTEP_ITEM(walk, i < LOCKSTEP_DETAIL_AS(int, count)); ++i)
/* NOLINTEND(bugprone-macro-parentheses) */

#define LOCKSTEP_OBJECT(walk, object) lockstep_object(walk, object, sizeof *(object))
#define LOCKSTEP_POINTER(walk, name, at) lockstep_detail_pointer(walk, name, at, sizeof **(at), 0)
#define LOCKSTEP_WEAK_POINTER(walk, name, at) lockstep_detail_pointer(walk, name, at, sizeof **(at), 1)
#define LOCKSTEP_INDEX(walk, name, at, array, count) \
    lockstep_detail_index(walk, name, at, array, LOCKSTEP_DETAIL_AS(size_t, count), sizeof *(array))

/* The rest is how those work.
 * ---------------------------------------------------------------------------------- */

/* NOLINTBEGIN: it is C, also where C++ reads it */

#ifdef __cplusplus
#define LOCKSTEP_DETAIL_AS(type, value) (type(value))
#define LOCKSTEP_DETAIL_NONE(type) static_cast<type*>(nullptr)
#define LOCKSTEP_DETAIL_BYTES(at) static_cast<const unsigned char*>(at)
#else
#define LOCKSTEP_DETAIL_AS(type, value) ((type)(value))
#define LOCKSTEP_DETAIL_NONE(type) ((type*)0)
#define LOCKSTEP_DETAIL_BYTES(at) (at)
#endif

static inline lockstep_bool lockstep_detail_has_nan(const void* at, int type, size_t bytes) {
    const unsigned char* const first = LOCKSTEP_DETAIL_BYTES(at);
    int found = 0;
    uint32_t narrow;
    uint64_t wide;
    size_t i;
    for (i = 0; (type & 0xFF) == LOCKSTEP_F32 && i + sizeof narrow <= bytes; i += sizeof narrow) {
        memcpy(&narrow, first + i, sizeof narrow);
        found |= narrow << 1 > 0xFF000000u;
    }
    for (i = 0; (type & 0xFF) == LOCKSTEP_F64 && i + sizeof wide <= bytes; i += sizeof wide) {
        memcpy(&wide, first + i, sizeof wide);
        found |= wide << 1 > 0xFFE0000000000000u;
    }
    return found != 0;
}

/* The bytes that a field is copied as, or more than any walk has room for. A hash takes all NaNs for one, so
 * the library writes those. */
static inline size_t lockstep_detail_room(const void* at, int type, size_t bytes) {
    if (lockstep_detail_has_nan(at, type, bytes)) return SIZE_MAX / 64;
    return (type & 0xFF) < LOCKSTEP_NARROW_LONG && bytes < SIZE_MAX / 64 ? bytes : SIZE_MAX / 64;
}

static inline lockstep_bool lockstep_detail_has_room(const lockstep_walk* walk, size_t bytes) {
    return LOCKSTEP_DETAIL_AS(uintptr_t, walk->limit) - LOCKSTEP_DETAIL_AS(uintptr_t, walk->next) >= bytes &&
           bytes != 0 && bytes < SIZE_MAX / 64;
}

static inline void lockstep_detail_field(lockstep_walk* walk, const char* name, void* at, int type,
                                         size_t bytes) {
    if (lockstep_detail_has_room(walk, lockstep_detail_room(at, type, bytes))) {
        unsigned char* const to = walk->next;
        memcpy(to, at, bytes);
        walk->next = to + bytes;
    } else {
        lockstep_field(walk, name, at, type, bytes);
    }
}

static inline lockstep_bool lockstep_detail_item(lockstep_walk* walk, lockstep_bool more) {
    if (!more || !walk->next) return lockstep_item(walk, more);
    ++walk->items;
    return 1;
}

static inline void lockstep_detail_pointer(lockstep_walk* walk, const char* name, void* slot, size_t size,
                                           lockstep_bool weak) {
    void* target;
    int32_t none = -1;
    memcpy(&target, slot, sizeof target);
    if (target || !walk->next) {
        lockstep_pointer(walk, name, slot, size, weak);
    } else {
        lockstep_detail_field(walk, name, &none, LOCKSTEP_I32, sizeof none);
    }
}

static inline void lockstep_detail_index(lockstep_walk* walk, const char* name, void* slot, const void* array,
                                         size_t count, size_t item_size) {
    void* target;
    size_t offset;
    memcpy(&target, slot, sizeof target);
    offset = LOCKSTEP_DETAIL_AS(uintptr_t, target) - LOCKSTEP_DETAIL_AS(uintptr_t, array);
    if (walk->next && (!target || (offset / item_size < count && offset % item_size == 0))) {
        int32_t index = target ? LOCKSTEP_DETAIL_AS(int32_t, offset / item_size) : -1;
        lockstep_detail_field(walk, name, &index, LOCKSTEP_I32, sizeof index);
    } else {
        lockstep_index(walk, name, slot, array, count, item_size);
    }
}

/* clang-format off */
#define LOCKSTEP_DETAIL_TYPES(F) \
    F(lockstep_bool, LOCKSTEP_BOOL) F(char, LOCKSTEP_U8) F(signed char, LOCKSTEP_I8) F(unsigned char, LOCKSTEP_U8) \
    F(short, LOCKSTEP_I16) F(unsigned short, LOCKSTEP_U16) F(int, LOCKSTEP_I32) F(unsigned, LOCKSTEP_U32) \
    F(long, LOCKSTEP_LONG) F(unsigned long, LOCKSTEP_ULONG) F(long long, LOCKSTEP_I64) \
    F(unsigned long long, LOCKSTEP_U64) F(float, LOCKSTEP_F32) F(double, LOCKSTEP_F64)

/* The `lockstep_type` of what a pointer points to. C99 alone cannot tell, so there, give lockstep_field the type. */
#if defined(__cplusplus)
extern "C++" {
#include <type_traits>
template <class T, bool = std::is_enum<T>::value> struct lockstep_detail_type { enum { value = LOCKSTEP_NO_NUMBER }; };
template <class T> struct lockstep_detail_type<T, true> : lockstep_detail_type<typename std::underlying_type<T>::type> {};
template <class T, size_t N> struct lockstep_detail_type<T[N], false> { enum { value = int{lockstep_detail_type<T>::value} | int{LOCKSTEP_ARRAY_OF} }; };
#define LOCKSTEP_DETAIL_TYPE(T, code) template <> struct lockstep_detail_type<T, false> { enum { value = code }; };
LOCKSTEP_DETAIL_TYPES(LOCKSTEP_DETAIL_TYPE)
}
#define LOCKSTEP_TYPE_AT(at) int{lockstep_detail_type<typename std::remove_pointer<decltype(at)>::type>::value}
#else
#define LOCKSTEP_DETAIL_TYPE(T, code) T*: (int)(code), T(*)[]: (int)(code) | LOCKSTEP_ARRAY_OF,
#if defined(__GNUC__)
#define LOCKSTEP_DETAIL_GENERIC __extension__ _Generic
#else
#define LOCKSTEP_DETAIL_GENERIC _Generic
#endif
#define LOCKSTEP_TYPE_AT(at) \
    (LOCKSTEP_DETAIL_GENERIC((at), LOCKSTEP_DETAIL_TYPES(LOCKSTEP_DETAIL_TYPE) default: LOCKSTEP_NO_NUMBER))
#endif
#define LOCKSTEP_DETAIL_FIXED_AT(at) \
    ((LOCKSTEP_TYPE_AT(at) & 0xFF) == LOCKSTEP_I32 ? LOCKSTEP_TYPE_AT(at) - LOCKSTEP_I32 + LOCKSTEP_FIXED : LOCKSTEP_TYPE_AT(at))

/* One test of the room for all the fields, whose copies the compiler can then join. */
#define LOCKSTEP_DETAIL_GROUP(walk, of, type_at, ...) do { \
    if (lockstep_detail_has_room(walk, 0 LOCKSTEP_DETAIL_ALL(LOCKSTEP_DETAIL_SIZE, (walk), of, type_at, __VA_ARGS__))) { \
        unsigned char* lockstep_to = (walk)->next; \
        LOCKSTEP_DETAIL_ALL(LOCKSTEP_DETAIL_COPY, (walk), of, type_at, __VA_ARGS__) \
        (walk)->next = lockstep_to; \
    } else { \
        LOCKSTEP_DETAIL_ALL(LOCKSTEP_DETAIL_CALL, (walk), of, type_at, __VA_ARGS__) \
    } } while (0)
#define LOCKSTEP_DETAIL_SIZE(w, of, t, x) + lockstep_detail_room(&of x, t(&of x), sizeof(of x))
#define LOCKSTEP_DETAIL_COPY(w, of, t, x) memcpy(lockstep_to, &of x, sizeof(of x)); lockstep_to += sizeof(of x);
#define LOCKSTEP_DETAIL_CALL(w, of, t, x) lockstep_field(w, #x, &of x, t(&of x), sizeof(of x));

/* Applies F to each name. LOCKSTEP_DETAIL_X makes MSVC's old preprocessor split the names. */
#define LOCKSTEP_DETAIL_X(x) x
#define LOCKSTEP_DETAIL_PICK(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, N, ...) LOCKSTEP_DETAIL_##N
#define LOCKSTEP_DETAIL_ALL(F, w, o, t, ...) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_PICK(__VA_ARGS__, \
    24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_1(F, w, o, t, x) F(w, o, t, x)
#define LOCKSTEP_DETAIL_2(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_1(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_3(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_2(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_4(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_3(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_5(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_4(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_6(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_5(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_7(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_6(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_8(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_7(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_9(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_8(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_10(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_9(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_11(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_10(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_12(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_11(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_13(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_12(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_14(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_13(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_15(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_14(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_16(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_15(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_17(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_16(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_18(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_17(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_19(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_18(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_20(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_19(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_21(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_20(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_22(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_21(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_23(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_22(F, w, o, t, __VA_ARGS__))
#define LOCKSTEP_DETAIL_24(F, w, o, t, x, ...) F(w, o, t, x) LOCKSTEP_DETAIL_X(LOCKSTEP_DETAIL_23(F, w, o, t, __VA_ARGS__))
/* clang-format on */

/* NOLINTEND */

#endif
