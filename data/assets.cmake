# The files of this folder that are compiled in. Presets and courses are listed in the order that players see them.

set(GAME_ASSET_FILES tutorial/rules.ini tutorial/range.txt)
foreach(preset turns simultaneous realtime race night blitz artillery ropes moon mayhem scavenger)
    list(APPEND GAME_ASSET_FILES rules/${preset}.ini)
endforeach()
foreach(course first_flight switchback slipstream lantern furnace abyss)
    list(APPEND GAME_ASSET_FILES courses/${course}.txt courses/${course}.ini)
endforeach()

file(GLOB_RECURSE ART_ASSET_FILES CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_LIST_DIR}"
     "${CMAKE_CURRENT_LIST_DIR}/art/*.svg" "${CMAKE_CURRENT_LIST_DIR}/themes/*.svg"
     "${CMAKE_CURRENT_LIST_DIR}/themes/*.ini")
