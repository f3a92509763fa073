/* The memory that one launch can reach, before and after it. */
#include "suite/capture/layer.h"

#define MOST_POINTERS 4096

static const char unreadable[] = "its memory cannot be read";

static bool lies_in_shared_memory(const struct region *buffer)
{
    void *host = NULL;

    if (buffer->flags & CL_MEM_USE_HOST_PTR)
        next->clGetMemObjectInfo(buffer->root, CL_MEM_HOST_PTR, sizeof host, &host, NULL);
    return host && shared_region(host).bytes;
}

/* Regions that overlap become one, so that a replay's arguments alias as the program's did. */
static const char *add_region(struct snapshot *s, struct region r)
{
    if (!r.bytes)
        return r.root ? unreadable : "it takes a pointer to memory that OpenCL has not allocated";
    if (!r.kind)
        return "it takes a pipe";
    if (r.root && !r.image && lies_in_shared_memory(&r))
        return "it takes a buffer that lies in SVM";
    if (!r.root && (r.flags & CL_MEM_SVM_ATOMICS))
        return "it takes SVM with atomics, which the host may change while it runs";
    for (size_t i = 0; i < s->count; i++) {
        const struct region other = s->regions[i];

        if (!regions_overlap(&r, &other))
            continue;
        if (r.image != other.image && (r.is_written || other.is_written))
            return "it writes to memory that it takes both as an image and in another form";
        if (r.image != other.image)
            continue;
        r.is_written |= other.is_written;
        s->regions[i] = s->regions[--s->count];
        r.bytes = MAX(r.start + r.bytes, other.start + other.bytes) - MIN(r.start, other.start);
        r.start = MIN(r.start, other.start);
        return add_region(s, r);
    }
    APPEND(s->regions, s->count, r);
    return r.bytes > LARGEST_CAPTURED_BUFFER ? "a buffer is above the limit of 256 MiB" : NULL;
}

/* Sets the "memory" and the "offset" at which the place lies, if the launch can reach it. `object`
 * may be NULL. */
static bool locate(const struct snapshot *s, const struct region *place, json_t *object)
{
    for (size_t i = 0; i < s->count; i++) {
        if (regions_overlap(&s->regions[i], place) && s->regions[i].image == place->image) {
            json_set_count(object, "memory", i);
            json_set_count(object, "offset", place->start - s->regions[i].start);
            return true;
        }
    }
    return false;
}

static struct region byte_at(uintptr_t address)
{
    return (struct region){ .start = address, .bytes = 1 };
}

/* It may be just past the end of an allocation. */
static bool locate_address(const struct snapshot *s, uintptr_t address, json_t *object)
{
    const struct region place = byte_at(address), before = byte_at(address - 1);

    if (locate(s, &place, object))
        return true;
    if (!locate(s, &before, object))
        return false;
    json_set_count(object, "offset", json_get_count(object, "offset") + 1);
    return true;
}

/* The words that are addresses of shared virtual memory within the launch's reach. */
static json_t *pointers_in(const struct snapshot *s, const void *bytes, size_t length)
{
    json_t *pointers = json_array(), *pointer AUTO_DECREF = json_object();
    uintptr_t lowest = UINTPTR_MAX, highest = 0, word;

    for (const struct region *r = s->regions; r < s->regions + s->count; r++) {
        lowest = r->root ? lowest : MIN(lowest, r->start);
        highest = r->root ? highest : MAX(highest, r->start + r->bytes);
    }
    for (size_t at = 0;
         highest && at + sizeof word <= length && json_array_size(pointers) <= MOST_POINTERS;
         at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        if (word < lowest || word > highest || !locate_address(s, word, pointer))
            continue;
        json_set_count(pointer, "at", at);
        json_array_append_new(pointers, pointer);
        pointer = json_object();
    }
    return pointers;
}

/* `same` is the entry of equal bytes, or NULL. */
static const char *add_entry(const struct snapshot *s, const struct region *r, const void *bytes,
                             const json_t *same, json_t *memory)
{
    json_t *name = same    ? json_incref(json_object_get(same, "bytes"))
                   : bytes ? store_bytes(bytes, r->bytes)
                           : NULL;

    if (!name)
        return bytes ? no_room : unreadable;
    json_t *entry = json_pack("{so}", "bytes", name),
           *pointers AUTO_DECREF = pointers_in(s, bytes, r->image ? 0 : r->bytes);
    const size_t count = json_array_size(pointers);
    json_set_string(entry, "kind", r->kind);
    if (r->image && json_object_set_new(entry, "image", image_state(r->image)) != 0) {
        json_decref(entry);
        return "it takes an image with several levels or samples";
    }
    if (count)
        json_object_set(entry, "pointers", pointers);
    json_array_append_new(memory, entry);
    if (count > MOST_POINTERS)
        return "its memory holds more than 4096 pointers";
    return count && (r->root || r->bytes % sizeof(uint64_t))
               ? "a pointer is stored where a replay cannot put another"
               : NULL;
}

static const char *add_regions(struct snapshot *s, const json_t *arguments)
{
    const char *obstacle = NULL;

    FOR_EACH_ELEMENT(i, argument, arguments)
        if (!obstacle &&
            (json_object_get(argument, "object") || json_object_get(argument, "pointer")))
            obstacle = add_region(s, argument_region(argument));
    return obstacle;
}

/* Adds the allocations that these bytes point into. */
static const char *add_pointed_to(struct snapshot *s, const void *bytes, size_t length)
{
    const char *obstacle = NULL;
    const void *word;

    for (size_t at = 0; !obstacle && at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        struct region region = word ? shared_region(word) : (struct region){ 0 };

        region.is_written = true;
        if (region.bytes && !locate(s, &region, NULL))
            obstacle = add_region(s, region);
    }
    return obstacle;
}

/* For a kernel that may reach any allocation. The list grows meanwhile. */
static const char *follow_pointers(struct snapshot *s, const json_t *arguments)
{
    const char *obstacle = NULL;

    FOR_EACH_ELEMENT(i, argument, arguments) {
        struct text value AUTO(text_free) = bytes_of_json(json_object_get(argument, "value"));

        obstacle = obstacle ? obstacle : add_pointed_to(s, value.data, value.length);
    }
    for (size_t i = 0; !obstacle && i < s->count; i++) {
        void *bytes AUTO_FREE = read_region(s->queue, &s->regions[i]);

        obstacle = bytes ? add_pointed_to(s, bytes, s->regions[i].bytes) : unreadable;
    }
    return obstacle;
}

static const char *place_argument(const struct snapshot *s, json_t *argument)
{
    const json_t *object = json_object_get(argument, "object"),
                 *pointer = json_object_get(argument, "pointer");

    if (object || pointer) {
        const struct region place = object ? object_region(address_of_json(object))
                                           : byte_at((uintptr_t)address_of_json(pointer));
        locate(s, &place, argument);
        if (object)
            json_set_count(argument, "bytes", place.bytes);
        json_object_del(argument, object ? "object" : "pointer");
        return NULL;
    }
    struct text value AUTO(text_free) = bytes_of_json(json_object_get(argument, "value"));
    json_t *pointers AUTO_DECREF = pointers_in(s, value.data, value.length);
    const bool points = json_array_size(pointers);
    return points ? "an argument that is passed by value holds a pointer" : NULL;
}

const char *snapshot_gather(struct snapshot *s, json_t *kernel)
{
    json_t *arguments = json_object_get(kernel, "arguments");
    const char *obstacle = add_regions(s, arguments);

    obstacle = obstacle ? obstacle : add_regions(s, json_object_get(kernel, "reaches"));
    if (!obstacle && json_get_flag(kernel, "indirect"))
        obstacle = follow_pointers(s, arguments);
    for (size_t i = 0; !obstacle && i < json_array_size(arguments); i++)
        obstacle = place_argument(s, json_array_get(arguments, i));
    return obstacle;
}

const char *snapshot_before(struct snapshot *s, const struct region *copies)
{
    const char *obstacle = NULL;

    s->before = allocate(s->count, sizeof *s->before);
    s->memory = json_array();
    for (size_t i = 0; !obstacle && i < s->count; i++) {
        s->before[i] = read_region(s->queue, &(copies ? copies : s->regions)[i]);
        obstacle = add_entry(s, &s->regions[i], s->before[i], NULL, s->memory);
    }
    return obstacle;
}

const char *snapshot_after(const struct snapshot *s, const struct region *copies, json_t *memory)
{
    const char *obstacle = NULL;

    for (size_t i = 0; !obstacle && i < s->count; i++) {
        void *bytes AUTO_FREE = read_region(s->queue, &(copies ? copies : s->regions)[i]);
        bool same = bytes && memcmp(bytes, s->before[i], s->regions[i].bytes) == 0;

        obstacle =
            add_entry(s, &s->regions[i], bytes, same ? json_array_get(s->memory, i) : NULL, memory);
    }
    return obstacle;
}

void snapshot_forget(struct snapshot *s)
{
    for (size_t i = 0; s->before && i < s->count; i++)
        free(s->before[i]);
    free(s->before);
    json_decref(s->memory);
    s->before = NULL;
    s->memory = NULL;
}

void snapshot_free(struct snapshot *s)
{
    snapshot_forget(s);
    free(s->regions);
}
