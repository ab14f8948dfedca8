// `throw` and `catch`, which this build of the C++ library lacks. It follows the Itanium C++ ABI,
// with WebAssembly's own instructions in place of an unwinder.

// The tag of every exception that C++ throws.
asm(".globl __cpp_exception\n.tagtype __cpp_exception i32\n__cpp_exception:");

typedef unsigned char Byte;

// The library's `__shim_type_info`.
struct Type {
    virtual ~Type();
    virtual void unused();
    virtual void also_unused();
    virtual bool can_catch(const Type *thrown, void *&object) const;
    const char *name;
};

// It lies just before the object that is thrown.
struct alignas(16) Thrown {
    const Type *type;
    void *(*destroy)(void *);
    // What the handler is given, which may be a base of the object.
    void *caught_as;
    Thrown *caught_before;
    int handlers;
    bool is_flying;
};

static Thrown *caught;

static unsigned read_unsigned(const Byte *&at) {
    unsigned value = 0, shift = 0;
    do value |= (*at & 127u) << shift, shift += 7;
    while (*at++ & 128);
    return value;
}

static int read_signed(const Byte *&at) {
    const Byte *start = at;
    unsigned value = read_unsigned(at), unused_bits = 32 - 7 * (at - start);
    return int(value << unused_bits) >> unused_bits;
}

extern "C" {
void *calloc(unsigned long, unsigned long);
void free(void *);
__attribute__((import_module("checks"), import_name("throw"))) void dripstone_throw(const char *);

// The compiler fills in the first two at each handler, and reads the third.
struct {
    unsigned handler;
    const Byte *table;
    int selector;
} __wasm_lpad_context;

void *__cxa_allocate_exception(unsigned long bytes) noexcept {
    return static_cast<Thrown *>(calloc(1, sizeof(Thrown) + bytes)) + 1;
}

void __cxa_free_exception(void *object) noexcept { free(static_cast<Thrown *>(object) - 1); }

void __cxa_throw(void *object, const Type *type, void *(*destroy)(void *)) {
    Thrown *thrown = static_cast<Thrown *>(object) - 1;
    *thrown = {type, destroy, object};
    dripstone_throw(type->name);
    __builtin_wasm_throw(0, thrown);
}

void __cxa_rethrow() {
    if (!caught) __builtin_trap();
    caught->is_flying = true;
    __builtin_wasm_throw(0, caught);
}

void *__cxa_get_exception_ptr(Thrown *thrown) noexcept { return thrown->caught_as; }

void *__cxa_begin_catch(Thrown *thrown) noexcept {
    thrown->is_flying = false;
    if (thrown->handlers++ == 0) thrown->caught_before = caught, caught = thrown;
    return thrown->caught_as;
}

void __cxa_end_catch() {
    Thrown *thrown = caught;
    if (--thrown->handlers > 0) return;
    caught = thrown->caught_before;
    if (thrown->is_flying) return;
    if (thrown->destroy) thrown->destroy(thrown + 1);
    free(thrown);
}

// Finds the `catch` that takes it, in the function's table.
int _Unwind_CallPersonality(Thrown *thrown) noexcept {
    auto &[handler, table, selector] = __wasm_lpad_context;
    const Byte *at = table + 2;
    unsigned types_offset = read_unsigned(at);
    auto types_end = reinterpret_cast<const Type *const *>(at + types_offset);
    unsigned handlers_bytes = read_unsigned(++at), first_action = 0;
    const Byte *actions = at + handlers_bytes;
    for (unsigned index = 0; index <= handler; index++) {
        read_unsigned(at);
        first_action = read_unsigned(at);
    }
    selector = 0;
    for (at = actions + first_action - 1; first_action != 0;) {
        int index = read_signed(at);
        void *object = thrown + 1;
        if (thrown->type->name[0] == 'P') object = *static_cast<void **>(object);
        const Type *type = index > 0 ? types_end[-index] : nullptr;
        if (index > 0 && (!type || type->can_catch(thrown->type, object))) {
            thrown->caught_as = object;
            selector = index;
            break;
        }
        const Byte *link = at;
        int next = read_signed(at);
        if (next == 0) break;
        at = link + next;
    }
    return 0;
}
}
