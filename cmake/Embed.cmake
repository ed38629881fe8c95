# Writes STEM.c, which holds the files that STEM.list names as the Asset list SYMBOL.

file(READ "${STEM}.list" entries)
set(rows "")
foreach(entry IN LISTS entries)
    string(REGEX MATCH "^([^=]*)=(.*)$" _ "${entry}")
    set(name "${CMAKE_MATCH_1}")
    set(path "${CMAKE_MATCH_2}")
    file(SIZE "${path}" size)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND rows "    {\"${name}\", \"${escaped}\", ${size}},\n")
endforeach()
file(WRITE "${STEM}.c"
     "#include \"base/asset.h\"\n\nextern const Asset ${SYMBOL}[];\nconst Asset ${SYMBOL}[] = {\n${rows}    {0},\n};\n")
