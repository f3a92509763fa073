/* The buffers of a case on the device, each between two guard zones unless its kind has none.
 *
 * To add a kind of memory, put a row at the end of suite/case/memory_kinds.h, since users' compiled
 * tests hold the rows' numbers. A kind that a kernel takes needs `.handle`. A body can then give it
 * to `trial_place`, so try it with `clcheck try`.
 *
 * A kind that differs only in its flags needs nothing more. In the family `buffer`, the flags must
 * have CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, and must leave the kernel's access to the
 * family. Any other kind defines a `const struct memory_family NAME_memory`, as buffer_memory.c and
 * shared_memory.c do, and may call another family's functions. A family has no function to copy:
 * a copy from a pointer is a write, and transfer.c copies from a buffer object. */
#ifndef RUNTIME_MEMORY_H
#define RUNTIME_MEMORY_H

#include "reference/image.h"
#include "suite/runtime/command.h"
#include "suite/runtime/context.h"

/* One allocation, which holds one buffer or several. */
struct block {
    const struct buffer *first;
    const struct memory_family *family;
    struct operand flags; /* of its row in memory_kinds.h */
    size_t bytes, guard;
    bool defined;            /* its first contents matter */
    struct variable host;    /* its contents: before the steps, and then after them */
    struct variable own;     /* host memory that the device uses */
    struct variable whole;   /* what the family has allocated: a cl_mem, or a pointer */
    struct variable address; /* of a cl_mem that has one */
};

struct placement {
    struct block *block;
    size_t offset;
    struct variable inner; /* the sub-buffer that a kernel sees, if it has one */
    struct variable image; /* that is made from the buffer */
};

struct memory {
    const struct caller *c;
    struct context *context;
    struct test_case *tc;
    struct placement *placements; /* one for each buffer */
    struct block *blocks;
    size_t block_count, guard;
};

/* Some bytes of one buffer. */
struct span {
    size_t buffer, offset, bytes;
};

/* What a kind of memory does. Several rows of memory_kinds.h may share one. That of a pipe has
 * only the first four functions, and that of an image the first three. */
struct memory_family {
    /* Makes `whole`, with the contents of `host`. */
    void (*create)(const struct memory *m, struct block *block);
    /* Reads it all back into `host`, and waits for that. */
    void (*read)(const struct memory *m, const struct block *block);
    /* Also after `create` has failed. */
    void (*release)(const struct memory *m, struct block *block);
    /* Sets an argument; 0 bytes stand for the whole buffer. An object made for it goes to `part`.
     */
    void (*pass)(const struct memory *m, struct span span, struct operand kernel,
                 struct operand index, struct variable *part);
    /* A write blocks if the command says so. */
    void (*write)(const struct memory *m, struct span to, struct operand from, struct command k);
    void (*fill)(const struct memory *m, struct span to, struct operand pattern,
                 struct operand size, struct command k);
    /* Returns where the host may touch the span, once the command is complete. */
    struct operand (*map)(const struct memory *m, struct span span, struct operand flags,
                          struct command k, struct variable *mapped);
    /* Gives the command's event. */
    void (*unmap)(const struct memory *m, struct span span, struct operand place, struct command k);
    /* For clSetKernelExecInfo, if the memory has an address. */
    struct operand list_of_reached;
    unsigned reaching_all; /* the name that lets a kernel reach all of this kind, if there is one */
};

#define MEMORY_KIND(name, family, ...) extern const struct memory_family family##_memory;
#include "suite/case/memory_kinds.h"
#undef MEMORY_KIND

/* In place of that of plain buffers, in a batch. */
extern const struct memory_family batch_memory;

/* Allocates and fills them. It is to be released whatever happens. */
struct memory memory_create(const struct caller *c, struct context *context, struct test_case *tc);
/* Fills each buffer's `got`, and looks at the guard zones. */
void memory_read(struct memory *m);
void memory_release(struct memory *m);

const struct memory_family *family_of(const struct memory *m, size_t buffer);
/* The cl_mem of a buffer; a pointer this far into it, if it has an address; and its image. */
const struct variable *memory_object(const struct memory *m, size_t buffer);
struct operand memory_pointer(const struct memory *m, size_t buffer, size_t offset);
const struct variable *memory_image(const struct memory *m, size_t buffer);
/* Room for the block and a little more, at the start of a page. */
void allocate_on_host(const struct memory *m, const struct block *block, struct variable *made);

/* ---- image_memory.c ---- */
/* Makes the image of a buffer object. */
void create_image_of_buffer(const struct memory *m, size_t buffer);
struct operand image_word(const struct caller *c, struct image_constant constant);
/* An origin or a region as OpenCL takes it. `unused` is 0 for the first, and 1 for the second. */
struct operand image_triple(const struct caller *c, const struct trial_image *image,
                            const uint32_t numbers[3], size_t unused, size_t room[3]);

#endif
