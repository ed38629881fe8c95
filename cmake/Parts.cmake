# How the parts of the tree become targets.

function(craterfall_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
                                             -Wmissing-prototypes -Wno-missing-field-initializers
                                             $<$<BOOL:${CRATERFALL_WERROR}>:-Werror>)
endfunction()

# craterfall_part(NAME FOLDER [USES target...] [LIBRARIES target...])
#
# Builds every source of FOLDER but main.c as a library. Its headers are reached as "FOLDER'S NAME/header.h" through
# an include root of its own, so only a target that USES the part can include them.
function(craterfall_part name folder)
    cmake_parse_arguments(PART "" "" "USES;LIBRARIES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.c")
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    get_filename_component(prefix "${folder}" NAME)
    set(root "${PROJECT_BINARY_DIR}/include/${name}")
    file(MAKE_DIRECTORY "${root}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/${prefix}" SYMBOLIC)

    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC "${root}")
    target_link_libraries(${name} PUBLIC ${PART_USES} PRIVATE ${PART_LIBRARIES})
    craterfall_warnings(${name})
endfunction()

function(craterfall_program name folder)
    add_executable(${name} "${PROJECT_SOURCE_DIR}/${folder}/main.c")
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    craterfall_warnings(${name})
    install(TARGETS ${name} COMPONENT ${name})
endfunction()

# craterfall_embed(TARGET SYMBOL [FILES path-under-data...] [EXTRA name=absolute-path...])
#
# Compiles files into TARGET as the Asset list SYMBOL.
function(craterfall_embed target symbol)
    cmake_parse_arguments(EMBED "" "" "FILES;EXTRA" ${ARGN})
    set(entries ${EMBED_EXTRA})
    foreach(name IN LISTS EMBED_FILES)
        list(APPEND entries "${name}=${PROJECT_SOURCE_DIR}/data/${name}")
    endforeach()
    list(TRANSFORM entries REPLACE "^[^=]*=" "" OUTPUT_VARIABLE paths)

    set(stem "${PROJECT_BINARY_DIR}/embedded/${symbol}")
    file(GENERATE OUTPUT "${stem}.list" CONTENT "${entries}")
    add_custom_command(
        OUTPUT "${stem}.c"
        COMMAND "${CMAKE_COMMAND}" "-DSTEM=${stem}" "-DSYMBOL=${symbol}" -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
        DEPENDS ${paths} "${stem}.list" "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
        VERBATIM)
    target_sources(${target} PRIVATE "${stem}.c")
endfunction()
