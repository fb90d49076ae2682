// A studio of three lights that travels with the camera, so that any model reads well.

uniform sampler2D picture;
uniform vec4 color;
uniform float cutoff;
uniform float material; // 1 to use vertex colours
uniform float blended;  // 1 to use the texture's alpha

in vec3 view_position, view_normal;
in vec2 uv;
in vec4 tint;

out vec4 result;

vec3 light(vec3 albedo)
{
    vec3 facing = normalize(cross(dFdx(view_position), dFdy(view_position)));
    vec3 to_eye = normalize(-view_position);
    vec3 n = dot(view_normal, view_normal) > 1e-6 ? normalize(view_normal) : facing;
    n *= dot(n, facing) < 0.0 ? -1.0 : 1.0;

    const vec3 key = vec3(-0.44, 0.66, 0.61), fill = vec3(0.85, 0.05, 0.52);
    vec3 sky = mix(vec3(0.16, 0.15, 0.14), vec3(0.30, 0.32, 0.36), 0.5 + 0.5 * n.y);
    vec3 received = sky + vec3(0.78, 0.75, 0.70) * max(dot(n, key), 0.0) +
                    vec3(0.13, 0.15, 0.19) * max(dot(n, fill), 0.0);
    float shine = max(dot(n, normalize(key + to_eye)), 0.0);
    for (int i = 0; i < 5; i++)
        shine *= shine;
    return sqrt(albedo * albedo * received + 0.06 * shine);
}

void main()
{
    vec4 surface = color;
    surface.rgb *= mix(vec3(1.0), tint.rgb, material);
#ifdef TEXTURED
    vec4 texel = texture(picture, uv);
    if (texel.a < cutoff)
        discard;
    surface *= vec4(texel.rgb, mix(1.0, texel.a, blended));
#endif
#ifdef LIT
    surface.rgb = min(light(surface.rgb), 1.0);
#endif
    result = vec4(surface.rgb * surface.a, surface.a);
}
