#include "draw/canvas.h"

#include "draw/atlas.h"
#include "draw/label.h"
#include "draw/svg.h"

#include <glob.h>
#include <string.h>

enum {
    SMALLEST_WIDTH = 640,
    SMALLEST_HEIGHT = 480,
    SCREENS_IN_A_RATION = 32,
    LEAST_RATIONED_PIXELS = 1280 * 720, /* since small things cost the same in a small window */
};

/* Without one, OpenGL is emulated, at several times the cost of SDL's own software renderer. */
static bool has_gpu(void)
{
#ifdef __linux__
    glob_t found;
    bool exists = glob("/dev/{dri/renderD*,nvidia0,dxg}", GLOB_BRACE, NULL, &found) == 0;
    globfree(&found);
    return exists;
#else
    return true;
#endif
}

static bool start_video(Error *error)
{
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    if ((strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) && !SDL_getenv("SDL_VIDEODRIVER"))
        return error_set(error,
                         "there is no display to open a window on. Run this in a desktop session, or set DISPLAY; "
                         "craterfall-server and craterfall-lab need none");
    return true;
}

bool canvas_open(Canvas *canvas, int width, int height, Error *error)
{
    if (!has_gpu()) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!start_video(error))
        return false;
    canvas->window = SDL_CreateWindow("Craterfall", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    canvas->renderer =
        canvas->window ? SDL_CreateRenderer(canvas->window, -1, has_gpu() ? SDL_RENDERER_PRESENTVSYNC : 0) : NULL;
    if (!canvas->renderer)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(canvas->window, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    SDL_Surface *icon = svg_render("art/ui/icon", (SvgStyle){.scale = 2});
    SDL_SetWindowIcon(canvas->window, icon);
    SDL_FreeSurface(icon);

    canvas->atlas = atlas_create();
    canvas->labels = labels_create(error);
    canvas_begin(canvas);
    return canvas->labels;
}

void canvas_close(Canvas *canvas)
{
    labels_destroy(canvas->labels);
    atlas_destroy(canvas->atlas);
    if (canvas->renderer)
        SDL_DestroyRenderer(canvas->renderer);
    if (canvas->window)
        SDL_DestroyWindow(canvas->window);
    *canvas = (Canvas){0};
}

void canvas_renew_textures(Canvas *canvas)
{
    atlas_destroy(canvas->atlas);
    canvas->atlas = atlas_create();
    labels_forget(canvas->labels);
    canvas->texture_serial++;
}

void canvas_begin(Canvas *canvas)
{
    int window_width = 0;
    SDL_GetWindowSize(canvas->window, &window_width, NULL);
    SDL_GetRendererOutputSize(canvas->renderer, &canvas->width, &canvas->height);
    canvas->density = (float)canvas->width / (float)max_int(window_width, 1);
    canvas->frame++;
    canvas->effort = (Effort){0};
}

void canvas_present(Canvas *canvas)
{
    SDL_RenderPresent(canvas->renderer);
}

void canvas_begin_ration(Canvas *canvas)
{
    int64_t screen = max_int(canvas->width * canvas->height, LEAST_RATIONED_PIXELS);
    canvas->effort.limit = canvas->effort.spent + SCREENS_IN_A_RATION * screen;
}

void canvas_end_rationing(Canvas *canvas)
{
    canvas->effort.limit = 0;
}

bool canvas_spend(Canvas *canvas, SDL_Rect area)
{
    Rect shown = rect_intersection((Rect){area.x, area.y, area.w, area.h}, (Rect){0, 0, canvas->width, canvas->height});
    return !rect_is_empty(shown) && effort_spend(&canvas->effort, (int64_t)shown.width * shown.height);
}

void canvas_clip(Canvas *canvas, const Box *box)
{
    SDL_Rect pixels = box ? box_pixels(*box) : (SDL_Rect){0};
    SDL_RenderSetClipRect(canvas->renderer, box ? &pixels : NULL);
}

SDL_Texture *canvas_texture(Canvas *canvas, int width, int height, SDL_BlendMode blend)
{
    /* With no alpha channel, the software renderer can copy an opaque texture whole rows at a time. */
    Uint32 format = blend == SDL_BLENDMODE_NONE ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888;
    SDL_Texture *texture = SDL_CreateTexture(canvas->renderer, format, SDL_TEXTUREACCESS_STREAMING, width, height);
    SDL_SetTextureBlendMode(texture, blend);
    return texture;
}

SDL_Texture *canvas_texture_from(Canvas *canvas, SDL_Surface *surface, SDL_BlendMode blend)
{
    if (!surface)
        return NULL;
    SDL_Texture *texture = canvas_texture(canvas, surface->w, surface->h, blend);
    SDL_UpdateTexture(texture, NULL, surface->pixels, surface->pitch);
    SDL_FreeSurface(surface);
    return texture;
}
