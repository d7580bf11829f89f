// What every pipeline shares: the camera, the light and the shadows.

struct Globals {
    // From a point relative to the eye to clip space.
    to_clip: mat4x4f,
    // From a point of the scene to the shadow map's clip space.
    to_sun: mat4x4f,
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
    // Half the width and the depth of the goal area, and then of the penalty area.
    areas: vec4f,
    // A soft ball is cut away where a point's product with xyz is below w.
    cut: vec4f,
    // The x, y and radius of a corner pocket's hole, and of a side pocket's.
    holes: array<vec4f, 2>,
    // Half the width and the length of a table's top, and the floor's height.
    table: vec3f,
    venue: u32,
    ball_count: u32,
    // The side of a texel of the shadow map, m.
    shadow_texel: f32,
    // Twine nearer to the eye than this fades, m.
    clearing: f32,
    // The picture's width over its height.
    aspect: f32,
    // The centre and radius of each ball that casts a shadow.
    balls: array<vec4f, 32>,
    // The football's faces as normal over distance; w is 1 for a pentagon.
    panels: array<vec4f, 32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

// As in render/shadow.rs.
const SHADOW_SIDE = 2048.0;

// The places of the variants of Venue.
const PITCH = 0u;
const TABLE_TENNIS_TABLE = 2u;
const TENNIS_COURT = 3u;

const TAU = 6.2831853;
// As in render/shadow.rs.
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

// How much of the sun the balls leave on a point.
fn light_past_balls(point: vec3f) -> f32 {
    var light = 1.0;
    for (var index = 0u; index < globals.ball_count; index++) {
        let ball = globals.balls[index];
        let offset = ball.xyz - point;
        let along = dot(offset, SUN);
        let blur = 0.004 + 0.012 * abs(along);
        light = min(light, select(1.0, smoothstep(ball.w - blur, ball.w + blur, length(offset - SUN * along)), along > 0.0));
    }
    return light;
}

// How much of it the solids and the people leave. The point is lifted off its own surface first.
fn light_past_solids(point: vec3f, normal: vec3f) -> f32 {
    let seen = (globals.to_sun * vec4f(point + (normal * 2.0 + SUN) * globals.shadow_texel, 1.0)).xyz;
    if any(abs(seen.xy) >= vec2f(1.0)) {
        return 1.0;
    }
    let place = seen.xy * vec2f(0.5, -0.5) + 0.5;
    var light = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let shift = (vec2f(f32(tap & 1u), f32(tap >> 1u)) - 0.5) / SHADOW_SIDE;
        light += textureSampleCompareLevel(shadow_map, shadow_sampler, place + shift, min(seen.z, 0.9999));
    }
    return light / 4.0;
}
