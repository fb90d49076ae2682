#include "oracles/rays.h"

#include <math.h>

enum { MOST_CUTS = 8 };

typedef struct vec {
    double v[3];
} vec;

typedef struct ray {
    vec origin, direction;
    double from; /* nothing before this shows */
} ray;

/* A view is the list of mirrors and portals that lead to it, last first. */
typedef struct view {
    const struct view *outer;
    const thing *through;
    int depth;
} view;

typedef struct tracer {
    const world *world;
    fsk_point pixel;
    const view *view;
    ray ray;
    const thing *cuts[MOST_CUTS];
    int cut_count;
    unsigned effects; /* those round the thing at hand */
    uint64_t pairs;
    uintptr_t route;
} tracer;

typedef struct hit {
    sighting seen;
    double at;
    unsigned effects;
} hit;

/* ---- Geometry -------------------------------------------------------------------------------- */

static vec turn(vec p, int axis, double degrees)
{
    const int a = (axis + 1) % 3, b = (axis + 2) % 3;
    const double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180), old = p.v[a];
    p.v[a] = c * old - s * p.v[b];
    p.v[b] = s * old + c * p.v[b];
    return p;
}

static ray to_local(const placement *p, ray r)
{
    for (int i = 0; i < 3; i++)
        r.origin.v[i] -= p->translate[i];
    for (int axis = 2; axis >= 0; axis--)
        if (p->degrees[axis] != 0)
            r = (ray){turn(r.origin, axis, -p->degrees[axis]),
                      turn(r.direction, axis, -p->degrees[axis]), r.from};
    for (int i = 0; i < 3; i++) {
        r.origin.v[i] /= p->scale[i];
        r.direction.v[i] /= p->scale[i];
    }
    return r;
}

static ray to_world(const placement *p, ray r)
{
    for (int i = 0; i < 3; i++) {
        r.origin.v[i] *= p->scale[i];
        r.direction.v[i] *= p->scale[i];
    }
    for (int axis = 0; axis < 3; axis++)
        r = (ray){turn(r.origin, axis, p->degrees[axis]), turn(r.direction, axis, p->degrees[axis]),
                  r.from};
    for (int i = 0; i < 3; i++)
        r.origin.v[i] += p->translate[i];
    return r;
}

static double dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static ray ray_of(const world *w, const view *v, fsk_point pixel)
{
    if (v->through) {
        ray r = to_local(&v->through->place, ray_of(w, v->outer, pixel));
        r.from = -r.origin.v[2] / r.direction.v[2] + 1e-6;
        if (v->through->kind == THING_PORTAL)
            return to_world(&v->through->exit, r);
        r.origin.v[2] *= -1;
        r.direction.v[2] *= -1;
        return to_world(&v->through->place, r);
    }
    const double x = (pixel.x - w->width / 2.0) / w->height, y = 0.5 - pixel.y / w->height;
    const double slope = w->view_height > 0 ? 0 : 2 * tan(w->fov * M_PI / 360);
    return (ray){{{w->eye[0] + x * w->view_height, w->eye[1] + y * w->view_height, w->eye[2]}},
                 {{x * slope, y * slope, -1}},
                 w->view_height > 0 ? -1e3 : 0};
}

/* Where the ray enters and leaves a thing. A quad has no thickness. */
static bool span_of(const thing *t, ray r, double span[2])
{
    r = to_local(&t->place, r);
    const double *o = r.origin.v, *d = r.direction.v;
    if (t->kind == THING_SPHERE) {
        const double a = dot(d, d), b = dot(o, d), square = b * b - a * (dot(o, o) - 0.25);
        span[0] = (-b - sqrt(fabs(square))) / a;
        span[1] = (-b + sqrt(fabs(square))) / a;
        return square > 0;
    }
    span[0] = -INFINITY;
    span[1] = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double half = i == 2 && t->kind != THING_BOX ? 0 : 0.5;
        const double a = (-half - o[i]) / d[i], b = (half - o[i]) / d[i];
        span[0] = fmax(span[0], fmin(a, b));
        span[1] = fmin(span[1], fmax(a, b));
    }
    return span[0] <= span[1] && isfinite(span[0]);
}

static double beyond(const thing *cut, ray r, double at)
{
    return dot(cut->normal, r.origin.v) + at * dot(cut->normal, r.direction.v) -
           dot(cut->normal, cut->point);
}

static bool is_kept(const tracer *t, ray r, double at, const thing *except)
{
    for (int i = 0; i < t->cut_count; i++)
        if (t->cuts[i] != except && beyond(t->cuts[i], r, at) > 0)
            return false;
    return at > r.from;
}

/* The first point of a thing's own surface, or infinity. */
static double first_hit(const tracer *t, const thing *solid, ray r)
{
    double span[2];
    if (!span_of(solid, r, span))
        return INFINITY;
    return is_kept(t, r, span[0], NULL)   ? span[0]
           : is_kept(t, r, span[1], NULL) ? span[1]
                                          : INFINITY;
}

/* ---- Things ---------------------------------------------------------------------------------- */

static tracer within(tracer t, const thing *effect, thing_kind kind)
{
    for (int outer = 0; outer < EFFECT_COUNT; outer++)
        t.pairs |= (uint64_t)(t.effects >> outer & 1) << (EFFECT_COUNT * outer + kind);
    t.effects |= 1u << kind;
    t.route = 31 * t.route + (uintptr_t)effect;
    if (kind == THING_SECTION)
        t.cuts[t.cut_count++] = effect;
    return t;
}

static void offer(const tracer *t, double at, uint32_t color, hit *h)
{
    if (at <= h->at && isfinite(at))
        *h = (hit){{color, t->pairs, t->view->depth, t->route}, at, t->effects};
}

static void draw_solid(const tracer *t, const thing *solid, hit *h)
{
    double span[2];
    offer(t, first_hit(t, solid, t->ray), solid->color, h);
    for (int i = 0; i < t->cut_count && span_of(solid, t->ray, span); i++) {
        const double at =
            -beyond(t->cuts[i], t->ray, 0) / dot(t->cuts[i]->normal, t->ray.direction.v);
        if (at > span[0] && at < span[1] && is_kept(t, t->ray, at, t->cuts[i]))
            offer(t, at, t->cuts[i]->color, h);
    }
}

static hit draw_view(tracer t);

static void draw_portal(const tracer *t, const thing *portal, hit *h)
{
    const double at = first_hit(t, portal, t->ray);
    if (at >= h->at || t->view->depth >= portal->depth ||
        to_local(&portal->place, t->ray).direction.v[2] > 0)
        return;
    const view inner = {t->view, portal, t->view->depth + 1};
    tracer through = within(*t, portal, portal->kind);
    through.view = &inner;
    *h = draw_view(through);
    h->at = at;
}

static bool is_in_lens(const tracer *t, const thing *lens, double nearest)
{
    return lens->shape ? figure_holds(lens->shape, t->pixel) : first_hit(t, lens, t->ray) < nearest;
}

static void draw_things(const tracer *t, const thing *things, hit *h)
{
    for (const thing *it = things; it; it = it->next) {
        if (it->kind >= THING_BOX) {
            draw_solid(t, it, h);
            continue;
        }
        const tracer inner = within(*t, it, it->kind);
        if (it->kind == THING_MIRROR || it->kind == THING_PORTAL) {
            draw_portal(t, it, h);
        } else if (it->kind == THING_LENS) {
            const hit before = *h;
            draw_things(&inner, it->outside, h);
            if (is_in_lens(t, it, h->at)) {
                *h = before;
                draw_things(&inner, it->inside, h);
            }
        } else if (it->kind == THING_SECTION || figure_holds(it->shape, t->pixel)) {
            draw_things(&inner, it->inside, h);
        }
    }
}

/* ---- Outlines -------------------------------------------------------------------------------- */

static bool is_in_ring(const tracer *t, const thing *solid)
{
    enum { RINGS = 3, SPOKES = 24 };
    double span[2];
    thing around = *solid;
    for (int i = 0; i < 3; i++)
        around.place.scale[i] += 4;
    if (isfinite(first_hit(t, solid, t->ray)) ||
        (t->view->depth < 2 && !span_of(&around, t->ray, span)))
        return false;
    for (int i = 0; i < RINGS * SPOKES; i++) {
        const double radius = solid->outline_width * (RINGS - i % RINGS) / RINGS;
        const double angle = 2 * M_PI * i / (RINGS * SPOKES);
        const fsk_point near = {t->pixel.x + radius * cos(angle), t->pixel.y + radius * sin(angle)};
        if (isfinite(first_hit(t, solid, ray_of(t->world, t->view, near))))
            return true;
    }
    return false;
}

static void draw_outlines(const tracer *t, const thing *things, hit *h)
{
    for (const thing *it = things; it; it = it->next) {
        const tracer inner = within(*t, it, it->kind >= THING_BOX ? THING_OUTLINE : it->kind);
        if (it->outline_width > 0 && is_in_ring(t, it)) {
            const uint64_t under = (uint64_t)h->effects << EFFECT_COUNT * THING_OUTLINE;
            *h = (hit){{it->outline_color, inner.pairs | under, t->view->depth, inner.route},
                       h->at,
                       inner.effects};
        } else if (it->kind == THING_LENS) {
            draw_outlines(&inner, is_in_lens(t, it, h->at) ? it->inside : it->outside, h);
        } else if (it->kind != THING_MASK || figure_holds(it->shape, t->pixel)) {
            draw_outlines(&inner, it->inside, h);
        }
    }
}

static hit draw_view(tracer t)
{
    hit h = {{t.world->background, t.pairs, t.view->depth, t.route}, INFINITY, t.effects};
    t.ray = ray_of(t.world, t.view, t.pixel);
    t.cut_count = 0;
    draw_things(&t, t.world->things, &h);
    draw_outlines(&t, t.world->things, &h);
    return h;
}

sighting cast_ray(const world *w, fsk_point pixel)
{
    return draw_view((tracer){w, pixel, &(view){0}}).seen;
}
