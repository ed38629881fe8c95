# The windowed game.

craterfall_library(upnp miniupnpc)
craterfall_library(sdl sdl2>=2.0.18)
craterfall_library(sdl_image SDL2_image>=2.6)
craterfall_library(sdl_ttf SDL2_ttf>=2.20)

find_file(CRATERFALL_FONT NAMES Inter-ExtraBold.otf Inter-ExtraBold.ttf Inter-Bold.otf Inter-Bold.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts OTF TTF
          DOC "A bold font to compile in")
if(NOT CRATERFALL_FONT)
    message(FATAL_ERROR "The Inter font was not found. Install it, or pass -DCRATERFALL_FONT=some/bold/font.ttf")
endif()

craterfall_part(finder client/finder USES core LIBRARIES PkgConfig::upnp)
craterfall_part(draw client/draw USES core PkgConfig::sdl
                LIBRARIES PkgConfig::sdl_image PkgConfig::sdl_ttf PkgConfig::xxhash)
craterfall_embed(draw ART_ASSETS FILES ${ART_ASSET_FILES} EXTRA "font=${CRATERFALL_FONT}")
craterfall_part(view client/view USES draw)
craterfall_part(input client/input USES core PkgConfig::sdl)
craterfall_part(ui client/ui USES view input)
craterfall_part(audio client/audio USES ui LIBRARIES ${CMAKE_DL_LIBS})
craterfall_part(app client/app USES ui audio server finder)
craterfall_part(screens client/screens USES app)
craterfall_program(craterfall client screens)
