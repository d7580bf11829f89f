// Ground, stands and sky, found for each pixel by a ray. Nothing has an edge or a seam.

const NO_GROUND = 0u;
const TURF = 1u;
const WET_TURF = 2u;
const STEEL = 3u;

struct BackdropVertex {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> BackdropVertex {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return BackdropVertex(vec4f(corner, 0.0, 1.0), globals.ahead.xyz + corner.x * globals.right.xyz + corner.y * globals.up.xyz);
}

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
fn markings(point: vec2f, blur: vec2f) -> f32 {
    let half = globals.pitch.xy;
    let at = vec2f(abs(point.x), half.y - abs(point.y + half.y));
    var paint = 0.0;
    for (var index = 0; index < 3; index++) {
        let corner = array(half, vec2f(20.16, 16.5), vec2f(9.16, 5.5))[index];
        let across = max(stripe(at.y - corner.y, 0.12, blur.y), stripe(at.y, 0.12, blur.y)) * step(at.x, corner.x + 0.06);
        paint = max(paint, max(across, stripe(at.x - corner.x, 0.12, blur.x) * step(0.0, at.y) * step(at.y, corner.y)));
    }
    let from_spot = at - vec2f(0.0, 11.0);
    let from_centre = at - vec2f(0.0, half.y);
    let arc = stripe(length(from_spot) - 9.15, 0.12, dot(abs(normalize(from_spot)), blur)) * step(16.5, at.y);
    let circle = stripe(length(from_centre) - 9.15, 0.12, dot(abs(normalize(from_centre)), blur));
    return max(max(paint, stripe(length(from_spot), 0.22, length(blur))), max(arc, circle));
}

fn ground(point: vec3f, blur: vec2f) -> vec3f {
    let at = point.xy;
    let spread = max(blur.x, blur.y);
    var colour: vec3f;
    if globals.ground == TURF || globals.ground == WET_TURF {
        let mown = clamp(sin(at.y * TAU / 11.0) * 1.75 / (blur.y + 0.05), -1.0, 1.0) * saturate(2.0 - blur.y / 2.0);
        let texture = 0.16 * grain(at, 1.7, spread) + 0.22 * grain(at, 0.11, spread) + 0.55 * grain(at, 0.012, spread);
        colour = vec3f(0.075, 0.215, 0.045) * (1.0 + 0.14 * mown + texture) * select(1.0, 0.75, globals.ground == WET_TURF);
    } else {
        // Plates with a joint every half metre, to give the eye a scale.
        let joint = (fract(at * 2.0) - 0.5) / 2.0;
        let line = max(stripe(joint.x, 0.004, blur.x), stripe(joint.y, 0.004, blur.y));
        let plate = select(vec3f(0.34, 0.32, 0.29), vec3f(0.20, 0.23, 0.27), globals.ground == STEEL);
        colour = plate * (1.0 + 0.08 * grain(at, 0.3, spread) + 0.1 * grain(at, 0.005, spread) - 0.6 * line);
    }
    if globals.has_goal == 1u {
        colour = mix(colour, vec3f(0.8), markings(at, blur));
    }
    let ball = globals.ball;
    let sunlight = min(light_past_solids(point), light_past(point, ball.xyz, ball.xyz, ball.w));
    // The share of the sky that the ball hides.
    let hidden = saturate(ball.w * ball.w * ball.z / pow(distance(point, ball.xyz), 3.0));
    return lit(colour, vec3f(0.0, 0.0, 1.0), point, sunlight, 0.0) * (1.0 - 0.7 * hidden);
}

fn sky(ray: vec3f) -> vec3f {
    let clear = mix(HAZE, vec3f(0.13, 0.30, 0.68), sqrt(abs(ray.z)));
    let overhead = ray.xy / (abs(ray.z) + 0.12);
    let cloud = 0.55 * noise(overhead * 1.1) + 0.3 * noise(overhead * 2.7) + 0.15 * noise(overhead * 7.0);
    return mix(clear, vec3f(0.92), 0.8 * smoothstep(0.52, 0.8, cloud) * smoothstep(0.0, 0.15, ray.z));
}

// The stands' colour, and how much of the pixel they cover, for a ray that leaves the field
// after `travel`, between the boards at `exit`.
fn stands(ray: vec3f, travel: f32, exit: vec2f) -> vec4f {
    const BOARDS = 0.9;
    const TOP = 19.0;
    const RAKE = 0.6;
    let eye = globals.eye.xyz;
    let at_boards = eye + ray * travel;
    if at_boards.z < BOARDS {
        let board = floor(select(at_boards.x, at_boards.y, exit.x < exit.y) / 6.0);
        let band = smoothstep(0.14, 0.12, abs(at_boards.z - BOARDS / 2.0));
        return vec4f(mix(vec3f(0.01, 0.03, 0.12), mix(vec3f(0.05, 0.3, 0.5), vec3f(0.6, 0.62, 0.65), fract(board / 2.0) * 2.0), band), 1.0);
    }
    // Each of the two nearest stands is a plane that rises away from its boards.
    let closing = RAKE * abs(ray.xy) - ray.z;
    let reach = select(vec2f(1e9), (eye.z - BOARDS + RAKE * abs(ray.xy) * exit) / closing, closing > vec2f(1e-6));
    let range = min(reach.x, reach.y);
    let point = eye + ray * range;
    let blur = range / globals.eye.w;
    let along = select(point.x, point.y, reach.x < reach.y);
    let seat = vec2f(along / 0.5, point.z / 0.45);
    let pick = hash(seat);
    let shirt = mix(mix(vec3f(0.03, 0.04, 0.09), vec3f(0.4, 0.05, 0.04), step(0.5, pick)), vec3f(0.55, 0.53, 0.5), step(0.8, pick));
    let figure = smoothstep(0.55, 0.25, length(fract(seat) - 0.5));
    var colour = mix(mix(vec3f(0.04, 0.05, 0.08), shirt, figure), vec3f(0.11, 0.08, 0.10), saturate(0.3 + blur * 2.5));
    colour = mix(colour, vec3f(0.25), stripe((fract(along / 14.0) - 0.5) * 14.0, 0.9, blur));
    colour = mix(colour, vec3f(0.02, 0.05, 0.15), stripe(point.z - 8.5, 1.0, blur));
    colour *= 1.0 - 0.55 * smoothstep(11.0, TOP - 2.0, point.z);
    colour = mix(colour, vec3f(0.55, 0.57, 0.6), saturate((point.z - TOP + 1.2) / blur));
    return vec4f(mix(colour, HAZE, 0.07), saturate((TOP - point.z) / blur) * step(range, 1e3));
}

struct BackdropPixel {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn backdrop_fragment(vertex: BackdropVertex) -> BackdropPixel {
    let ray = normalize(vertex.ray);
    let eye = globals.eye.xyz;
    let to_ground = eye.z / max(-ray.z, 1e-6);
    let point = eye + ray * to_ground;
    let blur = fwidth(point.xy) + 1e-6;

    let from_middle = eye.xy + vec2f(0.0, globals.pitch.y);
    let exit = (globals.pitch.xy + globals.pitch.z - from_middle * sign(ray.xy)) / max(abs(ray.xy), vec2f(1e-6));
    let to_boards = select(1e5, min(exit.x, exit.y), globals.has_goal == 1u);
    if globals.ground != NO_GROUND && ray.z < 0.0 && to_ground < to_boards {
        let clip = to_clip(point);
        let colour = mix(HAZE, ground(point, blur), exp(-to_ground / 2500.0));
        return BackdropPixel(vec4f(to_display(colour), 1.0), clip.z / clip.w);
    }
    var colour = sky(ray);
    if globals.has_goal == 1u && globals.ground != NO_GROUND {
        let cover = stands(ray, to_boards, exit);
        colour = mix(colour, cover.rgb, cover.a);
    }
    return BackdropPixel(vec4f(to_display(colour), 1.0), 0.0);
}
