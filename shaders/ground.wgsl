// The playing surfaces, with their lines and the shadows on them.

// As scenery/ground.rs numbers them.
const NO_GROUND = 0.0;
const MOWN = 1.0;
const PLATES = 2.0;

fn hash(cell: vec2f) -> f32 {
    let whole = bitcast<vec2u>(vec2i(floor(cell)));
    var bits = whole.x * 0x9e3779b1u + whole.y * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}

fn noise(point: vec2f) -> f32 {
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let low = mix(hash(point), hash(point + vec2f(1.0, 0.0)), share.x);
    return mix(low, mix(hash(point + vec2f(0.0, 1.0)), hash(point + 1.0), share.x), share.y);
}

// Noise round zero, with grains of `size` that fade out where a pixel covers `blur`.
fn grain(point: vec2f, size: f32, blur: f32) -> f32 {
    return (noise(point / size) - 0.5) * saturate(1.5 - blur / size);
}

// The share of a pixel, `blur` wide, that a stripe covers at `offset` from its middle.
fn stripe(offset: f32, width: f32, blur: f32) -> f32 {
    return saturate((min(abs(offset) + blur / 2.0, width / 2.0) - max(abs(offset) - blur / 2.0, -width / 2.0)) / blur);
}

// The lines of IFAB Law 1, in one quarter of the pitch and mirrored into the others.
fn pitch_lines(point: vec2f, blur: vec2f) -> f32 {
    let half = globals.field.xy;
    let at = vec2f(abs(point.x), half.y - abs(point.y + half.y));
    var paint = 0.0;
    for (var index = 0; index < 3; index++) {
        let corner = array(half, globals.areas.zw, globals.areas.xy)[index];
        let across = max(stripe(at.y - corner.y, 0.12, blur.y), stripe(at.y, 0.12, blur.y)) * step(at.x, corner.x + 0.06);
        paint = max(paint, max(across, stripe(at.x - corner.x, 0.12, blur.x) * step(0.0, at.y) * step(at.y, corner.y)));
    }
    // The marks shrink with a small goal.
    let scale = globals.areas.y / 5.5;
    let from_spot = at - vec2f(0.0, 11.0 * scale);
    let from_centre = at - vec2f(0.0, half.y);
    let arc = stripe(length(from_spot) - 9.15 * scale, 0.12, dot(abs(normalize(from_spot)), blur)) * step(globals.areas.w, at.y);
    let circle = stripe(length(from_centre) - 9.15, 0.12, dot(abs(normalize(from_centre)), blur));
    return max(max(paint, stripe(length(from_spot), 0.22, length(blur))), max(arc, circle));
}

// A line across at `y`, out to `reach`; and one along at `x`. `at` is in one quarter.
fn line_across(at: vec2f, y: f32, reach: f32, width: f32, blur: vec2f) -> f32 {
    return stripe(at.y - y + width / 2.0, width, blur.y) * step(at.x, reach);
}

fn line_along(at: vec2f, x: f32, reach: f32, width: f32, blur: vec2f) -> f32 {
    return line_across(at.yx, x, reach, width, blur.yx);
}

// The ITF's Rule 1, and the ITTF's Law 2.1.
fn lines(point: vec2f, blur: vec2f) -> f32 {
    let at = abs(point);
    let half = globals.field.xy;
    switch globals.venue {
        case PITCH: {
            return pitch_lines(point, blur);
        }
        case TENNIS_COURT: {
            let across = max(line_across(at, half.y, 5.485, 0.08, blur), line_across(at, 6.4, half.x, 0.05, blur));
            let sides = max(line_along(at, half.x, half.y, 0.05, blur), line_along(at, 5.485, half.y, 0.05, blur));
            return max(max(across, sides), stripe(at.x, 0.05, blur.x) * max(step(at.y, 6.4), step(half.y - 0.2, at.y) * step(at.y, half.y)));
        }
        case TABLE_TENNIS_TABLE: {
            return max(max(line_across(at, half.y, half.x, 0.02, blur), line_along(at, half.x, half.y, 0.02, blur)), stripe(at.x, 0.003, blur.x));
        }
        default: {
            return 0.0;
        }
    }
}

// The light on level ground of this colour.
fn lit_ground(colour: vec3f, point: vec3f) -> vec3f {
    return lit_in_shade(colour, point, light_past_solids(point, vec3f(0.0, 0.0, 1.0)));
}

// `open_sun` is what reaches the point before the balls cast their shadows.
fn lit_in_shade(colour: vec3f, point: vec3f, open_sun: f32) -> vec3f {
    var sky = 1.0;
    for (var index = 0u; index < globals.ball_count; index++) {
        let ball = globals.balls[index];
        // The share of the sky that the ball hides.
        sky *= 1.0 - 0.7 * saturate(ball.w * ball.w * (ball.z - point.z) / pow(distance(point, ball.xyz), 3.0));
    }
    return lit(colour, vec3f(0.0, 0.0, 1.0), point, min(open_sun, light_past_balls(point)), 0.0) * sky;
}

fn playing_surface(point: vec3f, blur: vec2f) -> vec3f {
    let at = point.xy;
    let spread = max(blur.x, blur.y);
    var colour = globals.surface.rgb;
    if globals.surface.w == MOWN {
        let band = select(11.0, 3.0, globals.venue == TENNIS_COURT);
        let mown = clamp(sin(at.y * TAU / band) * band * 0.16 / (blur.y + 0.05), -1.0, 1.0) * saturate(2.0 - blur.y / 2.0);
        colour *= 1.0 + 0.14 * mown + 0.16 * grain(at, 1.7, spread) + 0.22 * grain(at, 0.11, spread) + 0.55 * grain(at, 0.012, spread);
    } else {
        // Plates have a joint every half metre, to give the eye a scale.
        let joint = (fract(at * 2.0) - 0.5) / 2.0;
        let line = max(stripe(joint.x, 0.004, blur.x), stripe(joint.y, 0.004, blur.y)) * f32(globals.surface.w == PLATES);
        colour *= 1.0 + 0.08 * grain(at, 0.3, spread) + 0.1 * grain(at, 0.005, spread) - 0.6 * line;
    }
    if globals.venue == TENNIS_COURT {
        colour *= select(1.0, 0.7, any(abs(at) > vec2f(5.485, globals.field.y)));
    }
    colour = mix(colour, vec3f(0.8), lines(at, blur));
    // The cloth has wood round it, beyond RUBBER_WIDTH of scenery/fixtures.rs. The pockets are holes in both.
    let beyond = abs(at) - globals.field.xy;
    let from_pocket = min(distance(abs(at), globals.holes[0].xy) - globals.holes[0].z, distance(abs(at), globals.holes[1].xy) - globals.holes[1].z);
    colour = select(colour, vec3f(0.16, 0.055, 0.02), globals.table.x > globals.field.x && max(beyond.x, beyond.y) > 0.045);
    colour *= select(1.0, saturate(from_pocket / spread + 0.5), globals.holes[0].z > 0.0);
    return lit_ground(colour, point);
}

// Boards, under a table and its shadow.
fn hall_floor(point: vec3f, blur: vec2f) -> vec3f {
    let board = floor(point.x / 0.14);
    let shade = hash(vec2f(board, point.y / 1.6 + hash(vec2f(board, 0.0)) * 7.0)) - 0.5;
    let colour = vec3f(0.2, 0.105, 0.05) * (1.0 + 0.3 * shade * saturate(1.5 - blur.x / 0.1) + 0.15 * grain(point.xy * vec2f(1.0, 0.05), 0.008, blur.x));
    let past_shadow = abs(point.xy - SUN.xy * (point.z / SUN.z)) - globals.table.xy;
    return lit_in_shade(colour, point, min(light_past_solids(point, vec3f(0.0, 0.0, 1.0)), smoothstep(-0.12, 0.12, max(past_shadow.x, past_shadow.y))));
}
