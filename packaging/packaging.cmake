# What is installed beside the programs, and CPack's packages. Each program is a component of its own name.

# craterfall_describe(PROGRAM SUMMARY DOCUMENT...)
#
# Its manual page is made from its --help, where help2man is at hand.
find_program(HELP2MAN help2man)
function(craterfall_describe program summary)
    string(TOUPPER ${program} component)
    set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${program} PARENT_SCOPE)
    set(CPACK_DEBIAN_${component}_DESCRIPTION "${summary}" PARENT_SCOPE)
    install(FILES ${ARGN} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program} COMPONENT ${program})
    if(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
        set(notes "${PROJECT_SOURCE_DIR}/packaging/${program}.h2m")
        add_custom_command(OUTPUT ${program}.6 DEPENDS ${program} "${notes}" VERBATIM
            COMMAND "${HELP2MAN}" --section 6 --no-info --include "${notes}" --output ${program}.6 $<TARGET_FILE:${program}>)
        add_custom_target(${program}-manual ALL DEPENDS ${program}.6)
        install(FILES "${PROJECT_BINARY_DIR}/${program}.6" DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${program})
    endif()
endfunction()

craterfall_describe(craterfall-server "The dedicated server. It needs no display." docs/hosting.md docs/limits.md CHANGELOG.md)
install(FILES packaging/craterfall-server.service DESTINATION lib/systemd/system COMPONENT craterfall-server)

if(CRATERFALL_LAB)
    craterfall_describe(craterfall-lab "Scripted matches, load, and checks of maps and replays." docs/testing.md)
    set(CPACK_DEBIAN_CRATERFALL-LAB_PACKAGE_DEPENDS "craterfall-server (= ${PROJECT_VERSION})")
endif()

if(CRATERFALL_CLIENT)
    set(share ${CMAKE_INSTALL_DATADIR})
    craterfall_describe(craterfall "The game, which can also host." README.md CHANGELOG.md)
    install(DIRECTORY docs DESTINATION ${share}/doc/craterfall COMPONENT craterfall)
    install(FILES packaging/craterfall.desktop DESTINATION ${share}/applications COMPONENT craterfall)
    install(FILES packaging/craterfall-mime.xml DESTINATION ${share}/mime/packages RENAME craterfall.xml COMPONENT craterfall)
    install(FILES data/art/ui/icon.svg DESTINATION ${share}/icons/hicolor/scalable/apps RENAME craterfall.svg COMPONENT craterfall)
    # The font is compiled in, so its notice must go wherever the game does.
    find_file(CRATERFALL_FONT_LICENCE NAMES copyright LICENSE.txt OFL.txt NO_DEFAULT_PATH
              PATHS /usr/share/doc/fonts-inter /usr/share/licenses/inter-font /usr/share/licenses/rsms-inter-fonts
              DOC "The licence notice of CRATERFALL_FONT")
    if(CRATERFALL_FONT_LICENCE)
        install(FILES "${CRATERFALL_FONT_LICENCE}" DESTINATION ${share}/doc/craterfall RENAME font-licence COMPONENT craterfall)
    else()
        install(CODE "message(FATAL_ERROR \"The font's licence was not found. Pass -DCRATERFALL_FONT_LICENCE=FILE\")" COMPONENT craterfall)
    endif()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Craterfall team")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "networked artillery game")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
