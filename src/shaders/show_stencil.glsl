// Shows the stencil, which image0 holds as sevenths: three bits in red, three in green, two in
// blue. image1 is the picture. `uv` is in the legend's own pixels, from the top left.

BINDING(0) uniform sampler2D image0;
BINDING(1) uniform sampler2D image1;

const int DIGITS[10] = int[](0x7B6F, 0x749A, 0x73E7, 0x79E7, 0x49ED, 0x79CF, 0x7BCF, 0x4927, 0x7BEF,
                             0x79EF); // three by five, from the top left

// Whether a pixel is in the number that is written at (0, 0).
bool in_number(int number, ivec2 at)
{
    int count = number > 99 ? 3 : number > 9 ? 2 : 1, place = count - 1 - at.x / 4;
    if (at.x < 0 || at.y < 0 || at.y > 4 || place < 0 || at.x % 4 == 3)
        return false;
    int digit = number / (place == 2 ? 100 : place == 1 ? 10 : 1) % 10;
    return (DIGITS[digit] >> (3 * at.y + at.x % 4) & 1) != 0;
}

// Steps of the golden ratio keep the hues of nearby values far apart.
vec3 color_of(int value)
{
    vec3 hue = abs(fract(float(value) * 0.618034 + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0;
    return value == 0 ? vec3(0.0) : mix(vec3(1.0), clamp(hue, 0.0, 1.0), 0.75);
}

void main()
{
    ivec3 parts = ivec3(7.0 * texelFetch(image0, PIXEL, 0).rgb + 0.5);
    int value = parts.r | parts.g << 3 | (parts.b & 3) << 6;
    if (params[0].x > 0.0) {
        result = vec4(vec3(float(value) / 255.0), 1.0);
        return;
    }
    ivec2 at = ivec2(uv);
    vec3 shown = mix(0.6 * texelFetch(image1, PIXEL, 0).rgb, color_of(value), value > 0 ? 0.55 : 0.0);
    if (value > 0 && in_number(value, at % ivec2(24, 16) - ivec2(6, 5)))
        shown = vec3(1.0);

    int entry = at.x / 11;
    if (at.y < 9 && entry < 16) {
        bool in_label = in_number(entry, ivec2(at.x % 11 - (entry > 9 ? 2 : 4), at.y - 2));
        shown = in_label ? vec3(entry == 0 ? 1.0 : 0.0) : color_of(entry);
    }
    result = vec4(shown, 1.0);
}
