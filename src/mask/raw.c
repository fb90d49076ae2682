#include "mask/raw.h"

#include "mask/frame.h"
#include "mask/stack.h"

static bool is_valid_face(const fsk_stencil_face *face)
{
    return (unsigned)face->compare <= FSK_ALWAYS && (unsigned)face->fail <= FSK_DECREMENT_WRAP &&
           (unsigned)face->depth_fail <= FSK_DECREMENT_WRAP &&
           (unsigned)face->pass <= FSK_DECREMENT_WRAP;
}

static bool check_state(fsk_context *k, const fsk_stencil *state)
{
    const frame *f = k->frame;
    if (!state || !is_valid_face(&state->front) || !is_valid_face(&state->back))
        return fski_fail(&k->lib, FSK_ERROR_ARGUMENT,
                         "fsk_push_stencil needs a state whose comparisons and operations are in "
                         "range; start from fsk_stencil_default");
    const unsigned used = fsk_stencil_reads(state) | fsk_stencil_writes(state);
    if (used && !f->target.stencil_bits)
        return fski_fail(
            &k->lib, FSK_ERROR_STENCIL_CONFLICT,
            "a raw state needs a stencil buffer, and the target has none; ask for one, "
            "or call fsk_gl_attach_stencil");
    return !(used & f->marks.bits) ||
           fski_fail(&k->lib, FSK_ERROR_STENCIL_CONFLICT,
                     "a raw state uses the stencil bits 0x%02X, which are frisket's; add them to "
                     "fsk_frame.host_stencil_bits, or narrow the state's masks",
                     used & f->marks.bits);
}

bool fsk_push_stencil(fsk_context *k, const fsk_stencil *state)
{
    frame *f = fski_frame_for(k, "fsk_push_stencil");
    if (!f)
        return false;
    clip *c = !has_failed(k) && check_state(k, state) ? fski_inherit_clip(k, f->current) : NULL;
    if (c)
        c->raw = fski_take_copy(&k->clips, state, sizeof *state);
    return fski_push_and_show(k, c);
}

/* Arithmetic sees the whole byte, so it must not meet a mask's marks. */
static bool suits_marks(fsk_stencil_op op, const fsk_stencil *state, uint8_t mask_bits)
{
    const bool below_marks = state->write_mask < (mask_bits & -mask_bits);
    return op < FSK_INCREMENT_CLAMP || op == FSK_INVERT || (op > FSK_INVERT && below_marks);
}

static bool can_take_test(const fsk_stencil_face *face, const fsk_stencil *state, uint8_t mask_bits)
{
    return face->compare == FSK_ALWAYS && suits_marks(face->pass, state, mask_bits) &&
           suits_marks(face->depth_fail, state, mask_bits);
}

/* A state that always passes has no use for the test, so the mask can have it. */
static bool merge(fsk_stencil *state, fsk_stencil mask, uint8_t mask_bits)
{
    if (!can_take_test(&state->front, state, mask_bits) ||
        !can_take_test(&state->back, state, mask_bits))
        return false;
    state->ref = (state->ref & ~mask_bits) | mask.ref;
    state->read_mask = mask.read_mask;
    state->front.compare = state->back.compare = mask.front.compare;
    state->front.fail = state->back.fail = FSK_KEEP;
    return true;
}

fsk_host_command fski_mark_raw(fsk_context *k, clip *c)
{
    frame *f = k->frame;
    fsk_stencil raw = c->raw->enabled ? *c->raw : fsk_stencil_default();
    raw.write_mask = fsk_stencil_writes(&raw);
    const bool passes_all = raw.front.compare == FSK_ALWAYS && raw.back.compare == FSK_ALWAYS;
    fsk_host_command state = fski_mark_clip(k, c, !passes_all);
    if (passes_all && !raw.write_mask)
        return state;
    if (state.stencil.mode == FSK_STENCIL_EXCEPT && !state.stencil.read_mask)
        return state; /* nothing shows */

    const bool puts_back = c->smooth || c->blends || f->marks.stand_in.count > 0;
    const bool tested = state.stencil.mode != FSK_STENCIL_OFF;
    if (raw.write_mask && puts_back)
        fski_fail(
            &k->lib, FSK_ERROR_STENCIL_CONFLICT,
            "a raw state would write the stencil outside the mask round it; give the mask a "
            "hard edge, and the state the comparison Always and masks that leave frisket some "
            "bits, or move the state out of the mask");
    else if (tested && !merge(&raw, fsk_stencil_of(state.stencil), f->marks.bits))
        fski_fail(&k->lib, FSK_ERROR_STENCIL_CONFLICT,
                  "a raw state and the mask round it both need the stencil test; make the state "
                  "Always with no arithmetic, or move it out of the mask");
    if (!tested && raw.write_mask && f->marks.bits) {
        f->marks.live_count = 0;
        fski_flatten_to(k, 0);
    }
    fski_take_control(&k->encoder); /* the host may still be drawing with the last one */
    f->raw = raw;
    state.raw = &f->raw;
    return state;
}
