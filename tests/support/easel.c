#include "support/easel.h"

#include "base/memory.h"
#include "base/random.h"
#include "support/scratch.h"

#include <png.h>

const char *easel_paint(const char *name, int width, int height, uint32_t format, Painter *painter)
{
    size_t channels = PNG_IMAGE_PIXEL_CHANNELS(format);
    uint8_t *samples = memory_new((size_t)width * (size_t)height, channels);
    uint8_t *sample = samples;
    for (int i = 0; i < width * height; i++, sample += channels) {
        Rgba pixel = painter(i % width, i / width);
        memcpy(sample, &pixel, channels);
        if (format & PNG_FORMAT_FLAG_ALPHA)
            sample[channels - 1] = pixel.a;
    }
    const char *path = scratch_path(name);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = format,
                       .flags = PNG_IMAGE_FLAG_FAST};
    assert_true(png_image_write_to_file(&image, path, 0, samples, 0, NULL));
    free(samples);
    return path;
}

Rgba speckled_ground(int x, int y)
{
    uint64_t noise = random_mix((uint64_t)y << 16 | (uint64_t)x);
    return y < 300 ? (Rgba){0} : (Rgba){(uint8_t)(200 + noise % 32), 40, (uint8_t)(200 + noise / 32 % 32), 255};
}
