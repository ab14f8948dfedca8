// Read before every solution. `instrument.ts` adds the calls, and `checks.ts` hears the reports.
#ifdef __cplusplus
extern "C" {
#endif

#define DRIPSTONE_INLINE __attribute__((used, always_inline, nodebug, no_sanitize("undefined")))
#define DRIPSTONE_IMPORT(name) __attribute__((import_module("checks"), import_name(name)))
typedef __SIZE_TYPE__ dripstone_size;

// `checks.ts` reads these by their order.
struct {
    volatile int line, line_past_allocation;
    void *volatile callee;
    unsigned depth, ticks;
} dripstone_state;

DRIPSTONE_IMPORT("index") void __ubsan_handle_out_of_bounds(void *, dripstone_size);
DRIPSTONE_IMPORT("division") void __ubsan_handle_divrem_overflow(void *, void *, void *);
DRIPSTONE_IMPORT("shift") void __ubsan_handle_shift_out_of_bounds(void *, void *, void *);
DRIPSTONE_IMPORT("library") void dripstone_library(const char *check, const char *function);
DRIPSTONE_IMPORT("let-end") void dripstone_let_end(void);
__attribute__((used)) void *dripstone_imports[] = {
    (void *)__ubsan_handle_out_of_bounds, (void *)__ubsan_handle_divrem_overflow,
    (void *)__ubsan_handle_shift_out_of_bounds, (void *)dripstone_let_end};
#define _LIBCPP___ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) dripstone_library(message, __PRETTY_FUNCTION__)

// A bit for every four bytes of memory, which is set in the fence after each allocation.
#define dripstone_fences ((unsigned char *)DRIPSTONE_FENCES_ADDRESS)

DRIPSTONE_INLINE void dripstone_at(int line) { dripstone_state.line = line; }

DRIPSTONE_INLINE void dripstone_touch(void *pointer, int line) {
    dripstone_size address = (dripstone_size)pointer;
    dripstone_state.line = line;
    // The lowest addresses are the far end of the stack, so only a null pointer leads there.
    if (address < 65536 || address >= DRIPSTONE_MEMORY_BYTES) (void)*(volatile char *)-1;
    else if (dripstone_fences[address / 32] >> address / 4 % 8 & 1)
        if (!dripstone_state.line_past_allocation) dripstone_state.line_past_allocation = line;
}

// For each round of a loop, and each call that may recurse.
DRIPSTONE_INLINE void dripstone_tick(void) {
    // LLVM would take a plain call that we add to a `catch` block for one that cannot be reached.
    if (++dripstone_state.ticks % 16384 == 0) __asm__ volatile("call dripstone_let_end");
}

DRIPSTONE_INLINE void dripstone_nest(int change) { dripstone_state.depth += change; }

// Every so many nested calls, one goes through the page, which gives it a new stack.
DRIPSTONE_INLINE void *dripstone_route(void *callee, void *through_page) {
    if (dripstone_state.depth % DRIPSTONE_CALLS_PER_STACK) return callee;
    dripstone_state.callee = callee;
    return through_page;
}

#define DRIPSTONE_FENCE_BYTES 32
dripstone_size dripstone_room(void *) __asm__("malloc_usable_size");
void *__real_malloc(dripstone_size), *__real_calloc(dripstone_size, dripstone_size);
void *__real_realloc(void *, dripstone_size), __real_free(void *);

__attribute__((nodebug, no_sanitize("undefined")))
static void *dripstone_fence(void *block, dripstone_size from, int is_up) {
    dripstone_size start = (dripstone_size)block, end = block ? start + dripstone_room(block) : 0;
    for (dripstone_size word = (start + from + 3) / 4; word < end / 4; word++) {
        dripstone_fences[word / 8] &= ~(1 << word % 8);
        dripstone_fences[word / 8] |= is_up << word % 8;
    }
    return block;
}

// An allocation may be rounded up, but never by as much as a fence.
static void *dripstone_unfenced(void *block) {
    dripstone_size room = block ? dripstone_room(block) : 0, most = 3 * DRIPSTONE_FENCE_BYTES;
    return dripstone_fence(block, room > most ? room - most : 0, 0);
}

static dripstone_size dripstone_with_fence(dripstone_size bytes) {
    return bytes > DRIPSTONE_MEMORY_BYTES ? bytes : bytes + DRIPSTONE_FENCE_BYTES;
}

void *__wrap_malloc(dripstone_size bytes) {
    return dripstone_fence(__real_malloc(dripstone_with_fence(bytes)), bytes, 1);
}

void *__wrap_calloc(dripstone_size count, dripstone_size each) {
    dripstone_size bytes;
    if (__builtin_mul_overflow(count, each, &bytes)) return 0;
    return dripstone_fence(__real_calloc(1, dripstone_with_fence(bytes)), bytes, 1);
}

void *__wrap_realloc(void *block, dripstone_size bytes) {
    block = __real_realloc(dripstone_unfenced(block), dripstone_with_fence(bytes));
    return dripstone_fence(block, bytes, 1);
}

void __wrap_free(void *block) { __real_free(dripstone_unfenced(block)); }

#ifdef __cplusplus
}
#endif
