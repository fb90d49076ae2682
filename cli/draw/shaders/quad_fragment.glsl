// Premultiplied, like everything that the command draws.

uniform sampler2D picture;

in vec2 uv;
flat in vec4 color;

out vec4 result;

void main()
{
#ifdef TEXTURED
    result = color * texture(picture, uv);
#else
    result = color;
#endif
}
