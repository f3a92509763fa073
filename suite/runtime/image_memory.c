/* Memory that is an image, and images that are made from a buffer. */
#include "suite/runtime/memory.h"

struct operand image_word(const struct caller *c, struct image_constant constant)
{
    /* Older headers lack those of extensions. */
    return (struct operand){ .number = constant.value,
                             .text = ends_with(constant.spelling, "_EXT")
                                         ? list_words(c->listing, "%#" PRIx32, constant.value)
                                         : list_words(c->listing, "CL_%s", constant.spelling) };
}

struct operand image_triple(const struct caller *c, const struct trial_image *image,
                            const uint32_t numbers[3], size_t unused, size_t room[3])
{
    const bool layer_is_second = image->type == TRIAL_1D_ARRAY;

    room[0] = numbers[0];
    room[1] = numbers[layer_is_second ? 2 : 1];
    room[2] = layer_is_second ? unused : numbers[2];
    return sizes(c, 3, room);
}

static struct operand access_of(const struct trial_image *image)
{
    return image->access == TRIAL_READ_ONLY    ? WORD(CL_MEM_READ_ONLY)
           : image->access == TRIAL_WRITE_ONLY ? WORD(CL_MEM_WRITE_ONLY)
                                               : WORD(CL_MEM_READ_WRITE);
}

/* `store` is the buffer that it is made from, or NULL. With neither that nor contents, it has no
 * pitches. */
static void create_image(const struct memory *m, const struct trial_image *image,
                         struct operand flags, const struct variable *store,
                         struct operand contents, struct variable *made)
{
    const struct caller *c = m->c;
    const struct image_type_row *row = &image_types[image->type];
    const struct operand type = image_word(c, row->constant), access = access_of(image),
                         order = image_word(c, channel_orders[image->order].constant),
                         channel = image_word(c, channel_types[image->channel_type].constant);
    const bool has_pitches = flags.number || store;
    const cl_image_format format = { (cl_uint)order.number, (cl_uint)channel.number };
    cl_image_desc d = { .image_type = (cl_uint)type.number,
                        .image_width = image->size[0],
                        .image_height = row->dims > 1 ? image->size[1] : 0,
                        .image_depth = row->dims > 2 ? image->size[2] : 0,
                        .image_array_size = row->layered ? image->size[2] : 0,
                        .image_row_pitch = has_pitches ? image->row_pitch : 0,
                        .image_slice_pitch = has_pitches ? image->slice_pitch : 0 };
    const struct operand its_format =
        spelled(c, &format, "(&(cl_image_format){ %s, %s })", order.text, channel.text);

    d.buffer = store ? store->is.pointer : NULL;
    list_line(c->listing, "need(lists_format(context, %s, %s, %s), \"its image format\");",
              image->access == TRIAL_READ_AND_WRITE ? "CL_MEM_KERNEL_READ_AND_WRITE" : access.text,
              type.text, its_format.text);
    made->type = "cl_mem";
    CREATE(c, made, clCreateImage, value_of(&m->context->context),
           (struct operand){ .number = access.number | flags.number,
                             .text = list_words(c->listing, "%s | %s", access.text, flags.text) },
           its_format,
           spelled(c, &d, "(&(cl_image_desc){ %s, %zu, %zu, %zu, %zu, %zu, %zu, .buffer = %s })",
                   type.text, d.image_width, d.image_height, d.image_depth, d.image_array_size,
                   d.image_row_pitch, d.image_slice_pitch, store ? store->name : "NULL"),
           contents);
}

void create_image_of_buffer(const struct memory *m, size_t buffer)
{
    const struct buffer *b = &m->tc->buffers[buffer];
    struct variable *made = &m->placements[buffer].image;

    *made = variable(m->c, "cl_mem", "%s_image", buffer_name(m->c->listing, m->tc, b));
    create_image(m, b->image, WORD(0), memory_object(m, buffer), NONE, made);
}

/* Drivers differ on which pitch parts the layers of a 1-D array in a transfer, so both are that. */
static struct operand row_pitch_of(const struct caller *c, const struct trial_image *image)
{
    return number(c, image->type == TRIAL_1D_ARRAY && image->slice_pitch ? image->slice_pitch
                                                                         : image->row_pitch);
}

/* The operands of a blocking transfer of the whole image. */
#define WHOLE(m, block, image, room)                                                               \
    value_of(&(m)->context->queue), value_of(&(block)->whole), WORD(CL_TRUE),                      \
        sizes((m)->c, 3, (const size_t[]){ 0, 0, 0 }),                                             \
        image_triple((m)->c, image, (image)->size, 1, room), row_pitch_of((m)->c, image),          \
        number((m)->c, (image)->slice_pitch), value_of(&(block)->host), WORD(0), NONE, NONE

static void create(const struct memory *m, struct block *block)
{
    const struct trial_image *image = block->first->image;
    struct operand contents = block->flags.number ? value_of(&block->host) : NONE;
    size_t room[3];

    if (block->flags.number & CL_MEM_USE_HOST_PTR) {
        allocate_on_host(m, block, &block->own);
        contents = offset_into(m->c, &block->own, image_pixel_bytes(image));
        CALL_HOST(m->c, memcpy, contents, value_of(&block->host), number(m->c, block->bytes));
    }
    create_image(m, image, block->flags, NULL, contents, &block->whole);
    if (!block->flags.number)
        CALL(m->c, clEnqueueWriteImage, WHOLE(m, block, image, room));
}

static void read_back(const struct memory *m, const struct block *block)
{
    size_t room[3];

    CALL(m->c, clEnqueueReadImage, WHOLE(m, block, block->first->image, room));
}

static void release_image(const struct memory *m, struct block *block)
{
    buffer_memory.release(m, block);
}

const struct memory_family image_memory = { .create = create,
                                            .read = read_back,
                                            .release = release_image };
