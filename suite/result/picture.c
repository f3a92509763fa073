#include "suite/result/picture.h"

#include "reference/image.h"
#include "suite/case/answers.h"

enum { WIDTH = 24, HEIGHT = 16 };

struct window {
    const struct trial_image *image;
    size_t left, top, width, height;
};

static void place_in(const struct window *w, size_t i, int32_t place[3])
{
    image_place(w->image, (w->top + i / w->width) * w->image->size[0] + w->left + i % w->width,
                place);
}

static bool pixel_is_right(const struct buffer *b, const int32_t place[3], element_test *is_right,
                           bool poisoned)
{
    const size_t first = image_element(b->picture, place);
    bool right = true;

    for (size_t i = 0; i < image_pixel_bytes(b->picture) / type_size(b->type); i++)
        right &= is_right(b, first + i, poisoned);
    return right;
}

/* Values have any size, so a lane's shade is its rank among those that are expected. */
static unsigned shade_of(double value, const struct colour *expected, size_t count, unsigned lane)
{
    size_t below = 0, above = 0;

    for (size_t i = 0; i < count; i++) {
        below += expected[i].lanes[lane].exact < value;
        above += expected[i].lanes[lane].exact > value;
    }
    return below + above ? (unsigned)(15 * below / (below + above)) : value > 0 ? 15 : 0;
}

static void add_pixels(struct text *text, const struct colour *colours,
                       const struct colour *expected, size_t count)
{
    text_add(text, " ");
    for (size_t i = 0; i < 4 * count; i++)
        text_printf(text, "%x",
                    shade_of(colours[i / 4].lanes[i % 4].exact, expected, count, i % 4));
}

char *picture_of(const struct buffer *b, element_test *is_right, bool poisoned)
{
    const struct trial_image *image = b->picture;
    const size_t columns = image->size[0], rows = image_pixel_count(image) / columns;
    struct window w = { image, .width = MIN(columns, WIDTH), .height = MIN(rows, HEIGHT) };
    struct colour expected[WIDTH * HEIGHT], actual[WIDTH * HEIGHT];
    char wrong[WIDTH * HEIGHT + 1] = "";
    struct text text = { 0 };
    int32_t place[3];
    size_t first = 0;

    do
        image_place(image, first, place);
    while (pixel_is_right(b, place, is_right, poisoned) && ++first < columns * rows);
    first %= columns * rows;
    w.left = MIN(first % columns - MIN(first % columns, WIDTH / 4), columns - w.width);
    w.top = MIN(first / columns - MIN(first / columns, HEIGHT / 4), rows - w.height);
    for (size_t i = 0; i < w.width * w.height; i++) {
        place_in(&w, i, place);
        expected[i] = ref_pixel(image, sets_of(b).want, place, F32, false);
        actual[i] = ref_pixel(image, b->got, place, F32, false);
        wrong[i] = pixel_is_right(b, place, is_right, poisoned) ? '0' : '1';
    }
    text_printf(&text, "%zu %zu %zu", w.left, w.top, w.width);
    add_pixels(&text, expected, expected, w.width * w.height);
    add_pixels(&text, actual, expected, w.width * w.height);
    text_printf(&text, " %s", wrong);
    return text_take(&text);
}
