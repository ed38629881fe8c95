# The files of this folder that are compiled in.

# Adds every file of the folder to GAME_ASSET_FILES, in the order that players see them: the stems that are given, and
# then any others by name.
function(add_game_assets folder)
    set(data "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    foreach(stem IN LISTS ARGN ITEMS *)
        file(GLOB files CONFIGURE_DEPENDS RELATIVE "${data}" "${data}/${folder}/${stem}.ini"
             "${data}/${folder}/${stem}.txt")
        list(APPEND GAME_ASSET_FILES ${files})
    endforeach()
    list(REMOVE_DUPLICATES GAME_ASSET_FILES)
    set(GAME_ASSET_FILES ${GAME_ASSET_FILES} PARENT_SCOPE)
endfunction()

add_game_assets(tutorial)
add_game_assets(rules turns simultaneous realtime race night blitz artillery ropes moon mayhem scavenger)
add_game_assets(courses first_flight switchback slipstream lantern furnace abyss)

file(GLOB_RECURSE ART_ASSET_FILES CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_LIST_DIR}"
     "${CMAKE_CURRENT_LIST_DIR}/art/*.svg" "${CMAKE_CURRENT_LIST_DIR}/themes/*.svg"
     "${CMAKE_CURRENT_LIST_DIR}/themes/*.ini")
