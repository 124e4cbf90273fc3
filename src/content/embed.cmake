# Writes files into a C array of fray_file that ends with a null path.
# cmake -DFOLDER=dir -DFILES=a,b -DPREFIX=text -DSYMBOL=name -DOUTPUT=file.c -P embed.cmake
string(REPLACE "," ";" names "${FILES}")
set(arrays "")
set(rows "")
set(number 0)
foreach(name IN LISTS names)
    math(EXPR number "${number} + 1")
    file(READ "${FOLDER}/${name}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char file_${number}[] = {${bytes}0};\n")
    string(APPEND rows
        "    {\"${PREFIX}${name}\", (const char *)file_${number}, sizeof file_${number} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}"
    "#include \"fray/content.h\"\n${arrays}const fray_file ${SYMBOL}[] = {\n${rows}    {0},\n};\n")
