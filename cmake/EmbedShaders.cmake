# Writes GLSL files into a C header: name.glsl becomes the string name_glsl.
# Run as: cmake -DOUTPUT=shaders.h -DSOURCES="a.glsl;b.glsl" -P EmbedShaders.cmake
# Bytes and not literals, since C promises only 4095 characters in a string.

set(header "/* Generated from GLSL files. Do not edit. */\n")
foreach(source IN LISTS SOURCES)
    get_filename_component(name "${source}" NAME_WE)
    file(READ "${source}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND header "static const char ${name}_glsl[] = {${bytes}0};\n")
endforeach()
file(WRITE "${OUTPUT}" "${header}")
