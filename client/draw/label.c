#include "draw/label.h"

#include "base/memory.h"
#include "base/text.h"
#include "draw/svg.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    MAX_FONTS = 24,
    COMMONEST_SIZE = 13,
    SETS = 128,
    WAYS = 6,
    KEEP_FRAMES = 300,
    MAX_TEXT = 1024,
};

typedef struct Font {
    int size;
    TTF_Font *font;
} Font;

typedef struct Label {
    uint64_t key;
    int64_t used_frame;
    SDL_Texture *texture;
    int width, height, line_height, outline;
} Label;

struct Labels {
    int fonts_opened;
    Font fonts[MAX_FONTS];
    Label labels[SETS][WAYS];
};

static void forget(Label *label)
{
    if (label->texture)
        SDL_DestroyTexture(label->texture);
    *label = (Label){0};
}

void labels_forget(Labels *labels)
{
    for (int i = 0; i < SETS * WAYS; i++)
        forget(&labels->labels[i / WAYS][i % WAYS]);
}

void labels_destroy(Labels *labels)
{
    if (!labels)
        return;
    labels_forget(labels);
    for (int i = 0; i < MAX_FONTS; i++)
        TTF_CloseFont(labels->fonts[i].font);
    free(labels);
    TTF_Quit();
}

/* Good until the next call. NULL if it cannot be opened. */
static TTF_Font *font_for(Labels *labels, int size)
{
    for (int i = 0; i < MAX_FONTS; i++)
        if (labels->fonts[i].size == size)
            return labels->fonts[i].font;
    const Asset *file = asset_find(ART_ASSETS, "font");
    Font *font = &labels->fonts[labels->fonts_opened++ % MAX_FONTS];
    TTF_CloseFont(font->font);
    *font = (Font){size, TTF_OpenFontRW(SDL_RWFromConstMem(file->data, (int)file->size), 1, size)};
    if (font->font)
        TTF_SetFontHinting(font->font, TTF_HINTING_LIGHT_SUBPIXEL);
    return font->font;
}

Labels *labels_create(Error *error)
{
    if (TTF_Init() != 0) {
        error_set(error, "cannot draw text: %s", TTF_GetError());
        return NULL;
    }
    Labels *labels = NEW(Labels);
    if (font_for(labels, COMMONEST_SIZE))
        return labels;
    error_set(error, "cannot read the font that this game was built with: %s", TTF_GetError());
    labels_destroy(labels);
    return NULL;
}

static void shorten(TTF_Font *font, char text[MAX_TEXT], int max_width)
{
    static const char ellipsis[] = "\xe2\x80\xa6";
    int width = 0;
    if (TTF_SizeUTF8(font, text, &width, NULL) != 0 || width <= max_width)
        return;
    int fitting = 0;
    TTF_SizeUTF8(font, ellipsis, &width, NULL);
    TTF_MeasureUTF8(font, text, max_int(max_width - width, 1), NULL, &fitting);
    char *end = text;
    for (; *end && (fitting > 0 || ((uint8_t)*end & 0xc0) == 0x80); end++)
        fitting -= ((uint8_t)*end & 0xc0) != 0x80;
    text_copy(end, (size_t)(text + MAX_TEXT - end), ellipsis);
}

/* The letters' own shape, spread in every direction. Unlike a stroked outline, it follows wrapped lines exactly. */
static SDL_Surface *with_outline(SDL_Surface *letters, int outline)
{
    SDL_Surface *surface = surface_create(letters->w + 2 * outline, letters->h + 2 * outline);
    uint32_t ink = colour_pixel(INK) & 0xffffff;
    for (int dy = -outline; dy <= outline; dy++) {
        for (int dx = -outline; dx <= outline; dx++) {
            uint32_t weight =
                (uint32_t)(256 * clamp_float((float)outline + 0.9F - spot_length((Spot){(float)dx, (float)dy}), 0, 1));
            for (int y = 0; y < letters->h && weight; y++) {
                const uint32_t *from = surface_row(letters, y);
                uint32_t *to = surface_row(surface, y + outline + dy) + outline + dx;
                for (int x = 0; x < letters->w; x++) {
                    uint32_t pixel = ((from[x] >> 24) * weight >> 8) << 24 | ink;
                    to[x] = pixel > to[x] ? pixel : to[x];
                }
            }
        }
    }
    SDL_BlitSurface(letters, NULL, surface, &(SDL_Rect){outline, outline});
    SDL_FreeSurface(letters);
    return surface;
}

static void render(Canvas *canvas, Label *label, LabelStyle style, const char *text)
{
    int size = max_int((int)lroundf(style.size), 6);
    TTF_Font *font = font_for(canvas->labels, size);
    if (!font)
        return;
    char shown[MAX_TEXT];
    TEXT_COPY(shown, text);
    if (style.max_width > 0 && !style.wraps)
        shorten(font, shown, (int)style.max_width);
    SDL_Color colour = {style.colour.r, style.colour.g, style.colour.b, 255};
    TTF_SetFontWrappedAlign(font, style.align == ALIGN_CENTRE ? TTF_WRAPPED_ALIGN_CENTER : TTF_WRAPPED_ALIGN_LEFT);
    SDL_Surface *surface = style.wraps
                               ? TTF_RenderUTF8_Blended_Wrapped(font, shown, colour, (Uint32)fmaxf(style.max_width, 1))
                               : TTF_RenderUTF8_Blended(font, shown, colour);

    label->line_height = label->height = TTF_FontHeight(font);
    if (!surface)
        return; /* as for empty text */
    effort_count_picture(&canvas->effort, surface->w, surface->h);
    label->width = surface->w;
    label->height = surface->h;
    label->outline = style.is_outlined ? clamp_int((size + 8) / 10, 1, 6) : 0;
    label->texture = canvas_texture_from(canvas, label->outline ? with_outline(surface, label->outline) : surface,
                                         SDL_BLENDMODE_BLEND);
}

static Label *label_for(Canvas *canvas, LabelStyle style, const char *text)
{
    uint32_t look[] = {(uint32_t)lroundf(style.size), colour_pixel(style.colour) & 0xffffff, style.is_outlined,
                       (uint32_t)fmaxf(style.max_width, 0), style.wraps ? 1 + style.align : 0};
    uint64_t key = XXH3_64bits_withSeed(text, strlen(text), XXH3_64bits(look, sizeof look));
    Label *set = canvas->labels->labels[key % SETS];
    Label *label = set;
    for (Label *other = set; other < set + WAYS && label->key != key; other++)
        if (other->key == key || other->used_frame < label->used_frame)
            label = other;
    if (label->key != key) {
        for (Label *other = set; other < set + WAYS; other++)
            if (other == label || other->used_frame < canvas->frame - KEEP_FRAMES)
                forget(other);
        label->key = key;
        render(canvas, label, style, text);
    }
    label->used_frame = canvas->frame;
    return label;
}

Spot label_size(Canvas *canvas, LabelStyle style, const char *text)
{
    const Label *label = label_for(canvas, style, text);
    return (Spot){(float)label->width, (float)label->height};
}

Spot draw_label(Canvas *canvas, LabelStyle style, Spot at, const char *text)
{
    if (!effort_allows(&canvas->effort))
        return (Spot){0};
    const Label *label = label_for(canvas, style, text);
    Point corner =
        spot_round((Spot){at.x - (float)(label->width * (int)style.align) / 2, at.y - (float)label->line_height / 2});
    int outline = label->outline;
    SDL_Rect place = {corner.x - outline, corner.y - outline, label->width + 2 * outline, label->height + 2 * outline};
    if (label->texture && style.colour.a && canvas_spend(canvas, place)) {
        SDL_SetTextureAlphaMod(label->texture, style.colour.a);
        SDL_RenderCopy(canvas->renderer, label->texture, NULL, &place);
    }
    return (Spot){(float)label->width, (float)label->height};
}
