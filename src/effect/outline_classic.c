/* The classic outlines: a grown copy of the object, less the object. That is just a mask, so these
 * nest, share stencil bits and fall back as any other does. */
#include "effect/outline.h"
#include "mask/stack.h"

/* How one member of a subject grows. */
typedef struct growth {
    float world_from_world[16]; /* for scale */
    float distance[4];          /* as fsk_call.grow, for the others */
    fsk_area bounds;
} growth;

typedef struct copies {
    const subject *subject;
    const growth *growths; /* NULL for the object itself */
} copies;

static fsk_box world_box(const fsk_outline_desc *d)
{
    if (!d->world_from_box)
        return d->box;
    fsk_box world;
    for (int row = 0; row < 3; row++) {
        world.min[row] = world.max[row] = d->world_from_box[12 + row];
        for (int column = 0; column < 3; column++) {
            const float a = d->world_from_box[4 * column + row] * d->box.min[column];
            const float b = d->world_from_box[4 * column + row] * d->box.max[column];
            world.min[row] += fminf(a, b);
            world.max[row] += fmaxf(a, b);
        }
    }
    return world;
}

/* The world units that the outline's width spans at a point, which grows with its clip-space w. */
static void width_in_world(const frame *f, float pixels, float plane[4])
{
    const float *projection = f->view.camera.projection;
    const float unit = 2 / (fabsf(projection[5]) * (float)f->desc.viewport.height);
    for (int i = 0; i < 4; i++)
        plane[i] = pixels * unit * f->view.clip_from_world[4 * i + 3];
}

static float evaluate_plane(const float plane[4], const float point[3])
{
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

/* Returns the box's mean half size across the screen, in world units. */
static float measure_box(const frame *f, const fsk_box *b, float center[3], float half[3])
{
    const float *view = f->view.camera.view;
    float size = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        center[axis] = (b->min[axis] + b->max[axis]) / 2;
        half[axis] = (b->max[axis] - b->min[axis]) / 2;
        size += half[axis] * hypotf(view[4 * axis], view[4 * axis + 1]) / 2;
    }
    return size;
}

float fski_width_of_growth(const frame *f, const fsk_outline_desc *d)
{
    const fsk_box b = world_box(d);
    float center[3], half[3], pixel[4];
    const float size = measure_box(f, &b, center, half);
    width_in_world(f, 1, pixel);
    return (d->method == FSK_OUTLINE_SCALE ? (d->grow - 1) * size : d->grow) /
           evaluate_plane(pixel, center);
}

static growth grow_member(const frame *f, const subject *s, const fsk_outline_desc *member)
{
    const float asked = member_of(s, 0)->grow;
    fsk_box b = world_box(member);
    float center[3], half[3];
    const float size = measure_box(f, &b, center, half);
    growth g = {.distance = {0, 0, 0, asked}};
    fski_mat4_identity(g.world_from_world);
    if (asked == 0)
        width_in_world(f, s->width, g.distance);

    if (s->method == FSK_OUTLINE_SCALE) {
        /* One factor cannot give one width all round, so it suits the mean half size on screen. */
        const float factor =
            asked > 0 ? asked
                      : 1 + fmaxf(evaluate_plane(g.distance, center), 0) / fmaxf(size, 1e-20f);
        for (size_t axis = 0; axis < 3; axis++) {
            g.world_from_world[5 * axis] = factor;
            g.world_from_world[12 + axis] = center[axis] * (1 - factor);
        }
        memset(g.distance, 0, sizeof g.distance);
    }

    float farthest = evaluate_plane(g.distance, center);
    for (int axis = 0; axis < 3; axis++)
        farthest += fabsf(g.distance[axis]) * half[axis];
    for (int axis = 0; axis < 3; axis++) { /* mitred hulls move corners further than faces */
        b.min[axis] -= 2 * farthest;
        b.max[axis] += 2 * farthest;
    }
    g.bounds = fski_project_box(f, &b, g.world_from_world);
    return g;
}

static void draw_copies(void *user, const fsk_call *call)
{
    const copies *c = user;
    for (size_t i = 0; i < c->subject->member_count; i++) {
        fsk_view view = *call->view;
        fsk_call own = {FSK_ROLE_SILHOUETTE, .view = &view, .stencil = call->stencil};
        if (c->growths && c->subject->method == FSK_OUTLINE_SCALE) {
            const float *scale = c->growths[i].world_from_world;
            fski_mat4_multiply(view.camera.view, scale, view.camera.view);
            fski_mat4_multiply(view.clip_from_world, scale, view.clip_from_world);
        } else if (c->growths) {
            own.role = FSK_ROLE_GROWN;
            memcpy(own.grow, c->growths[i].distance, sizeof own.grow);
        }
        fski_draw_object(member_of(c->subject, i), own);
    }
}

static void fill_shape(fsk_context *k, fsk_shape shape, fsk_color color)
{
    if (color.a <= 0)
        return;
    fsk_draw_command draw = {FSK_PIPELINE_TINT};
    premultiply(color, draw.params[0]);
    if (push_unshown(k, shape, FSK_HARD))
        fski_cover_masked(k, draw);
    fski_pop_clip(k);
}

/* Colours what `body` draws, outside `hole` if there is one. */
static void fill_copies(fsk_context *k, const subject *s, const fsk_drawable *body,
                        const fsk_drawable *hole, const fsk_color colors[2])
{
    const fsk_shape kept =
        hole ? fsk_not(k, fsk_drawn(k, hole, FSK_BY_GEOMETRY)) : fsk_rect(k, body->bounds);
    const fsk_shape whole = fsk_and(k, fsk_drawn(k, body, FSK_BY_GEOMETRY), kept);
    if (!s->occluded) {
        fill_shape(k, whole, colors[0]);
        return;
    }
    const fsk_shape visible = fsk_drawn(k, body, FSK_BY_VISIBLE_GEOMETRY);
    fill_shape(k, fsk_and(k, visible, kept), colors[0]);
    fill_shape(k, fsk_minus(k, whole, visible), colors[1]);
}

void fski_outline_classically(fsk_context *k, const subject *s)
{
    const frame *f = k->frame;
    growth *growths = TAKE(&k->clips, growth, s->member_count);
    if (!growths)
        return;
    fsk_area bounds = s->bounds;
    for (size_t i = 0; i < s->member_count; i++) {
        growths[i] = grow_member(f, s, member_of(s, i));
        bounds = area_union(bounds, growths[i].bounds);
    }
    bounds = area_intersect(bounds, f->viewport);
    if (area_empty(bounds))
        return;

    const fsk_bounds units = fski_area_in_units(f, bounds);
    const fsk_drawable object = {draw_copies, &(copies){s, NULL}, .bounds = units};
    const fsk_drawable grown = {draw_copies, &(copies){s, growths}, .bounds = units};
    fill_copies(k, s, &object, NULL, s->tint);
    fill_copies(k, s, &grown, &object, s->ring);
}
