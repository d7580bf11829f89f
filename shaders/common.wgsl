// What every pipeline shares: the camera, the light and the shadows.

struct Globals {
    // From a point relative to the eye to clip space.
    to_clip: mat4x4f,
    // w: pixels for each unit of tangent.
    eye: vec4f,
    // The ray through clip point (x, y) is ahead + x·right + y·up.
    ahead: vec4f,
    right: vec4f,
    up: vec4f,
    // The playing surface's colour; w is its texture, from NO_GROUND on.
    surface: vec4f,
    // Half the width and the length of the playing area, the y of its middle, and the way from its lines to the stands.
    field: vec4f,
    // Half the width and the length of a table's top, and the floor's height.
    table: vec3f,
    venue: u32,
    sport: u32,
    ball_count: u32,
    shadow_count: u32,
    pocket_radius: f32,
    // The centre and radius of each ball that casts a shadow.
    balls: array<vec4f, 32>,
    // The ends of each capsule that casts a shadow; the first w is its radius.
    shadows: array<vec4f, 64>,
    // The football's faces as normal over distance; w is 1 for a pentagon.
    panels: array<vec4f, 32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// The places of the variants of Venue and of Sport.
const PITCH = 0u;
const TABLE_TENNIS_TABLE = 2u;
const TENNIS_COURT = 3u;
const FOOTBALL = 0u;
const TABLE_TENNIS_BALL = 1u;
const TENNIS_BALL = 2u;
const POOL_BALL = 3u;

const TAU = 6.2831853;
const SUN = vec3f(-0.40, -0.44, 0.804);
const HAZE = vec3f(0.62, 0.73, 0.86);

fn to_clip(point: vec3f) -> vec4f {
    return globals.to_clip * vec4f(point - globals.eye.xyz, 1.0);
}

// Colours are linear until they are written.
fn to_display(colour: vec3f) -> vec3f {
    return pow(saturate(colour), vec3f(1.0 / 2.2));
}

fn lit(colour: vec3f, normal: vec3f, point: vec3f, sunlight: f32, gloss: f32) -> vec3f {
    let ambient = mix(vec3f(0.20, 0.23, 0.17), vec3f(0.36, 0.41, 0.50), normal.z * 0.5 + 0.5);
    let direct = sunlight * max(dot(normal, SUN), 0.0);
    let halfway = normalize(SUN + normalize(globals.eye.xyz - point));
    let glint = gloss * direct * pow(max(dot(normal, halfway), 0.0), 48.0);
    return colour * (ambient + direct * vec3f(0.78, 0.74, 0.66)) + glint;
}

// How much of the sun a capsule leaves on a point.
fn light_past(point: vec3f, start: vec3f, end: vec3f, radius: f32) -> f32 {
    let axis = end - start;
    let seen_axis = axis - SUN * dot(axis, SUN);
    let share = saturate(dot(point - start, seen_axis) / max(dot(seen_axis, seen_axis), 1e-9));
    let offset = start + axis * share - point;
    let along = dot(offset, SUN);
    let blur = 0.004 + 0.012 * abs(along);
    return select(1.0, smoothstep(radius - blur, radius + blur, length(offset - SUN * along)), along > -radius);
}

fn light_past_solids(point: vec3f) -> f32 {
    var light = 1.0;
    for (var index = 0u; index < globals.shadow_count; index++) {
        let start = globals.shadows[2u * index];
        light = min(light, light_past(point, start.xyz, globals.shadows[2u * index + 1u].xyz, start.w));
    }
    return light;
}
