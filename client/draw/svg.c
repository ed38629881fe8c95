#include "draw/svg.h"

#include "base/buffer.h"
#include "base/text.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

static float attribute(const char *svg, const char *name)
{
    const char *at = strstr(svg, name);
    return at ? strtof(at + strlen(name), NULL) : 1;
}

static void tint(char *svg, Colour base)
{
    const struct {
        const char *placeholder;
        Colour colour;
    } swaps[] = {{"#ff00ff", base}, {"#aa00aa", colour_darker(base, 0.32F)}, {"#ff88ff", colour_lighter(base, 0.5F)}};
    for (char *at = svg; (at = strchr(at + 1, '#'));) {
        for (int i = 0; i < COUNT_OF(swaps); i++) {
            if (strncmp(at, swaps[i].placeholder, 7) != 0)
                continue;
            char hex[8];
            TEXT_FORMAT(hex, "#%06x", colour_pixel(swaps[i].colour) & 0xffffff);
            memcpy(at, hex, 7);
            break;
        }
    }
}

/* The turn is made in the vectors, so a turned sprite is as sharp as a straight one and as cheap to draw. */
SDL_Surface *svg_render(const char *name, SvgStyle style)
{
    const Asset *asset = asset_find(ART_ASSETS, "%s.svg", name);
    if (!asset)
        return NULL;
    Spot size = {attribute(asset->data, "width=\""), attribute(asset->data, "height=\"")};
    float across = fabsf(cosf(style.radians));
    float up = fabsf(sinf(style.radians));
    int width = max_int((int)lroundf((size.x * across + size.y * up) * style.scale), 1);
    int height = max_int((int)lroundf((size.x * up + size.y * across) * style.scale), 1);
    /* Stretched by less than a pixel to fill the surface exactly, so that a tile has no seam. */
    Spot scale =
        style.radians == 0 ? (Spot){(float)width / size.x, (float)height / size.y} : (Spot){style.scale, style.scale};

    char head[320];
    TEXT_FORMAT(head,
                "<svg width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">"
                "<g transform=\"translate(%g %g) rotate(%g) scale(%g %g) translate(%g %g)\">",
                width, height, width, height, width / 2.0, height / 2.0, style.radians * 360 / TURN,
                style.is_mirrored ? -scale.x : scale.x, scale.y, -size.x / 2, -size.y / 2);
    const char *body = strchr(asset->data, '>') + 1;
    static const char foot[] = "</g></svg>";
    Buffer svg = {0};
    buffer_append(&svg, head, strlen(head));
    buffer_append(&svg, body, (size_t)(strstr(body, "</svg>") - body));
    buffer_append(&svg, foot, sizeof foot);
    if (style.tint.a)
        tint((char *)svg.data, style.tint);

    SDL_RWops *source = SDL_RWFromConstMem(svg.data, (int)svg.size - 1);
    SDL_Surface *drawn = IMG_LoadSizedSVG_RW(source, width, height);
    SDL_Surface *surface = drawn ? SDL_ConvertSurfaceFormat(drawn, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(drawn);
    SDL_RWclose(source);
    buffer_destroy(&svg);
    return surface;
}
