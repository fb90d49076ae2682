// Exact outline, last step: colours the ring and the object. `data` holds the ring's colours for
// visible and for hidden parts, params[1] and [2] the object's, and `uv` the position in the atlas.

BINDING(0) uniform sampler2D image0;

void main()
{
    ivec2 at = ivec2(uv);
    vec4 rows = texelFetch(image0, ivec2(at.x, at.y >> 2), 0);
    vec2 pair = (at.y & 2) == 0 ? rows.xy : rows.zw;
    int code = int(255.0 * ((at.y & 1) == 0 ? pair.x : pair.y) + 0.5);
    if (code < 2)
        discard;

    // On the object, the ring gets only the part of a pixel that lies beyond the true edge. Where
    // the stencil keeps it off the object sample by sample, params[0].x lets it have all.
    float level = float(code >> 1), beyond = (127.0 - level) * (1.0 / 62.0);
    bool on_object = level > 95.0, visible = (code & 1) == 0;
    float ring = on_object ? max(beyond, params[0].x) : level * (1.0 / 95.0);
    result = ring * unpack_color(visible ? data.xy : data.zw) +
             (on_object ? 1.0 - beyond : 0.0) * (visible ? params[1] : params[2]);
}
