// The balls. Each triangle of a soft one is an instance, cut up and rounded by its corners' normals;
// each other ball is one instance.

// Cuts along a side; render/layers.rs draws 3·CUTS² vertices.
const CUTS = 4u;

// As scenery/livery.rs numbers them.
const FOOTBALL = 0u;
const FOOTBALL_4 = 1u;
const FUTSAL_BALL = 2u;
const BASKETBALL = 3u;
const VOLLEYBALL = 4u;
const AMERICAN_FOOTBALL = 5u;
const TABLE_TENNIS_BALL = 6u;
const TENNIS_BALL = 7u;
const POOL_BALL = 8u;

struct SkinTriangle {
    // For each corner: where it is, its normal, and its direction on the unturned ball.
    @location(0) point_a: vec3f,
    @location(1) normal_a: vec3f,
    @location(2) home_a: vec3f,
    @location(3) point_b: vec3f,
    @location(4) normal_b: vec3f,
    @location(5) home_b: vec3f,
    @location(6) point_c: vec3f,
    @location(7) normal_c: vec3f,
    @location(8) home_c: vec3f,
    // A colour over each corner, as bytes; alpha is how much of it shows.
    @location(9) tints: vec3u,
    // Its livery, and from the ninth bit on its number.
    @location(10) look: u32,
}

struct SkinVertex {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) home: vec3f,
    @location(3) tint: vec4f,
    @location(4) @interpolate(flat) look: u32,
}

// The barycentric weights of one vertex. The small triangles that would overhang the large
// one's far side are turned round to fill the gaps between the others.
fn weights(index: u32) -> vec3f {
    let cell = index / 3u;
    var grid = vec2u(cell % CUTS, cell / CUTS);
    let overhangs = grid.x + grid.y >= CUTS;
    grid += vec2u(u32(index % 3u == 1u), u32(index % 3u == 2u));
    let share = vec2f(select(grid, CUTS - grid, overhangs)) / f32(CUTS);
    return vec3f(1.0 - share.x - share.y, share);
}

@vertex
fn ball_vertex(@builtin(vertex_index) index: u32, skin: SkinTriangle) -> SkinVertex {
    let share = weights(index);
    let flat = mat3x3f(skin.point_a, skin.point_b, skin.point_c) * share;
    let normals = mat3x3f(skin.normal_a, skin.normal_b, skin.normal_c);
    // Phong tessellation. Half the way to the corners' tangent planes is a sphere.
    let depths = vec3f(dot(skin.point_a - flat, skin.normal_a), dot(skin.point_b - flat, skin.normal_b), dot(skin.point_c - flat, skin.normal_c));
    let point = flat + normals * (depths * share) * 0.5;
    let tint = mat3x4f(unpack4x8unorm(skin.tints.x), unpack4x8unorm(skin.tints.y), unpack4x8unorm(skin.tints.z)) * share;
    return SkinVertex(to_clip(point), point, normals * share, mat3x3f(skin.home_a, skin.home_b, skin.home_c) * share, tint, skin.look);
}

struct Sphere {
    @location(0) centre: vec3f,
    @location(1) radius: f32,
    // A quaternion, from the world to the unturned ball.
    @location(2) unturn: vec4f,
    @location(3) tint: u32,
    @location(4) look: u32,
}

// render/layers.rs draws 6·MERIDIANS·PARALLELS vertices for a sphere.
const MERIDIANS = 32u;
const PARALLELS = 16u;

@vertex
fn sphere_vertex(@builtin(vertex_index) index: u32, ball: Sphere) -> SkinVertex {
    let grid = vec2f(vec2u(index / 6u % MERIDIANS, index / 6u / MERIDIANS) + quad_corner(index));
    let angles = grid * vec2f(TAU / f32(MERIDIANS), TAU / f32(2u * PARALLELS));
    let normal = vec3f(cos(angles.x) * sin(angles.y), sin(angles.x) * sin(angles.y), cos(angles.y));
    let home = normal + 2.0 * cross(ball.unturn.xyz, cross(ball.unturn.xyz, normal) + ball.unturn.w * normal);
    let point = ball.centre + normal * ball.radius;
    return SkinVertex(to_clip(point), point, normal, home, unpack4x8unorm(ball.tint), ball.look);
}

fn football(home: vec3f, blur: f32, hexagon: vec3f, pentagon: vec3f) -> vec3f {
    // A direction's panel is the face that a ray along it meets first; a seam is a near tie.
    var first = vec3f(0.0);
    var second = vec3f(0.0);
    for (var index = 0; index < 32; index++) {
        let panel = vec3f(dot(home, globals.panels[index].xyz), globals.panels[index].w, f32(index));
        second = select(select(second, panel, panel.x > second.x), first, panel.x > first.x);
        first = select(first, panel, panel.x > first.x);
    }
    let from_seam = first.x - second.x;
    let black = mix(second.y, first.y, saturate(0.5 + from_seam / blur));
    let along_seam = dot(home, normalize(cross(globals.panels[u32(first.z)].xyz, globals.panels[u32(second.z)].xyz)));
    let thread = smoothstep(0.3, 0.9, cos(along_seam * 170.0)) * smoothstep(0.016, 0.008, from_seam) * saturate(1.5 - blur * 200.0);
    let groove = 0.75 * stripe(from_seam, 0.009, blur) + 0.15 * smoothstep(0.04, 0.0, from_seam);
    return mix(mix(hexagon, pentagon, black) * (1.0 - groove), vec3f(0.3), 0.7 * thread);
}

// Eight panels, between two great circles and two closed curves.
fn basketball(home: vec3f, blur: f32) -> vec3f {
    let from_curve = abs(home.x) - 0.62 - 0.24 * home.y * home.y;
    let channel = min(min(abs(home.x), abs(home.z)), abs(from_curve));
    return mix(vec3f(0.72, 0.19, 0.03), vec3f(0.015), stripe(channel, 0.05, 2.5 * blur));
}

// Eighteen panels: each face of a cube has three strips, square to those of its neighbours.
fn volleyball(home: vec3f, blur: f32) -> vec3f {
    let size = abs(home);
    let most = max(size.x, max(size.y, size.z));
    let face = select(select(size.zxy, size.yzx, size.y == most), size, size.x == most);
    let from_middle = face.y - 0.28 * face.x;
    let seam = min(abs(from_middle), 0.7 * (face.x - max(face.y, face.z)));
    let outer = select(vec3f(0.92), vec3f(0.02, 0.1, 0.55), size.x == most);
    return mix(vec3f(0.9, 0.7, 0.03), outer, saturate(0.5 + from_middle / blur)) * (1.0 - 0.75 * stripe(seam, 0.02, 2.5 * blur));
}

// Four panels from tip to tip, with the laces and two half stripes on top.
fn american_football(home: vec3f, blur: f32) -> vec3f {
    let rungs = stripe(fract(home.y / 0.09) * 0.09 - 0.045, 0.035, blur);
    let lace = max(stripe(home.x, 0.04, blur), rungs * stripe(home.x, 0.24, blur)) * stripe(home.y, 0.72, blur);
    let white = max(lace, stripe(abs(home.y) - 0.68, 0.09, blur)) * saturate(0.5 + home.z / blur);
    let seam = stripe(min(abs(home.x), abs(home.z)), 0.02, blur);
    return mix(vec3f(0.24, 0.065, 0.025) * (1.0 - 0.75 * seam), vec3f(0.9), white);
}

const POOL_COLOURS = array(vec3f(0.01), vec3f(0.9, 0.6, 0.01), vec3f(0.02, 0.08, 0.6), vec3f(0.7, 0.02, 0.02), vec3f(0.18, 0.02, 0.35), vec3f(0.9, 0.2, 0.01), vec3f(0.01, 0.25, 0.06), vec3f(0.25, 0.03, 0.02));

// Each ball has marks that show its spin.
fn cover(home: vec3f, blur: f32, livery: u32, number: u32) -> vec3f {
    let spots = saturate((max(abs(home.x), max(abs(home.y), abs(home.z))) - 0.975) / blur);
    switch livery {
        case FOOTBALL, FOOTBALL_4, FUTSAL_BALL: {
            let hexagon = select(vec3f(0.92), vec3f(0.9, 0.75, 0.04), livery == FUTSAL_BALL);
            let coloured = select(vec3f(0.02, 0.12, 0.6), vec3f(0.02, 0.2, 0.08), livery == FUTSAL_BALL);
            return football(home, blur, hexagon, select(coloured, vec3f(0.018), livery == FOOTBALL));
        }
        case BASKETBALL: {
            return basketball(home, blur);
        }
        case VOLLEYBALL: {
            return volleyball(home, blur);
        }
        case AMERICAN_FOOTBALL: {
            return american_football(home, 2.5 * blur);
        }
        case TABLE_TENNIS_BALL: {
            return mix(vec3f(1.0, 0.45, 0.06), vec3f(0.05), max(spots, 0.5 * stripe(home.x, 0.04, 2.5 * blur)));
        }
        case TENNIS_BALL: {
            return mix(vec3f(0.65, 0.85, 0.05), vec3f(0.9), stripe(home.z - 1.3 * (home.x * home.x - home.y * home.y), 0.16, 4.0 * blur));
        }
        default: {
            if number == 0u {
                return mix(vec3f(0.92, 0.9, 0.82), vec3f(0.6, 0.02, 0.02), spots);
            }
            let face = (number - 1u) % 15u + 1u;
            let is_white = max(saturate((abs(home.z) - 0.55) / blur) * f32(face > 8u), saturate((abs(home.x) - 0.9) / blur));
            return select(vec3f(0.55, 0.01, 0.01), mix(POOL_COLOURS[face % 8u], vec3f(0.9), is_white), livery == POOL_BALL);
        }
    }
}

fn skin_colour(vertex: SkinVertex) -> vec4f {
    let home = normalize(vertex.home);
    let livery = vertex.look & 255u;
    let own = cover(home, 0.4 * length(fwidth(home)), livery, vertex.look >> 8u);
    let colour = mix(own, pow(vertex.tint.rgb, vec3f(2.2)), vertex.tint.a);
    let gloss = select(select(0.3, 0.9, livery >= POOL_BALL), 0.0, livery == TENNIS_BALL);
    // A tint is a reading, so it is shaded less.
    let shaded = lit(colour, normalize(vertex.normal), vertex.point, light_past_solids(vertex.point, normalize(vertex.normal)), gloss) * 1.08;
    return vec4f(to_display(mix(shaded, colour, 0.6 * vertex.tint.a)), 1.0);
}

@fragment
fn ball_fragment(vertex: SkinVertex) -> @location(0) vec4f {
    let outside = skin_colour(vertex);
    if dot(vertex.point, globals.cut.xyz) < globals.cut.w {
        discard;
    }
    let is_inside = any(globals.cut.xyz != vec3f(0.0)) && dot(vertex.normal, vertex.point - globals.eye.xyz) > 0.0;
    let bladder = mix(lit(vec3f(0.16, 0.17, 0.2), -normalize(vertex.normal), vertex.point, 0.5, 0.0), pow(vertex.tint.rgb, vec3f(2.2)), vertex.tint.a);
    return select(outside, vec4f(to_display(bladder), 1.0), is_inside);
}

@fragment
fn sphere_fragment(vertex: SkinVertex) -> @location(0) vec4f {
    return skin_colour(vertex);
}

// In pixels.
const HALO_RADIUS = 9.0;

struct HaloVertex {
    @builtin(position) clip: vec4f,
    // From the ball's centre, in pixels; z is how much the ring shows.
    @location(0) offset: vec3f,
}

// A ring round a ball that is too small to find, in front of everything.
@vertex
fn halo_vertex(@builtin(vertex_index) index: u32, @location(0) ball: vec4f) -> HaloVertex {
    let centre = to_clip(ball.xyz);
    let offset = (vec2f(quad_corner(index)) * 2.0 - 1.0) * (HALO_RADIUS + 3.0);
    let half_height = globals.eye.w * length(globals.up.xyz);
    let strength = (1.0 - smoothstep(3.0, 5.0, ball.w * globals.eye.w / max(centre.w, 1e-6))) * step(0.0, centre.w);
    let place = centre.xy / max(centre.w, 1e-6) + offset / (half_height * vec2f(globals.aspect, 1.0));
    return HaloVertex(vec4f(place, 1.0, 1.0), vec3f(offset, strength));
}

@fragment
fn halo_fragment(vertex: HaloVertex) -> @location(0) vec4f {
    let from_ring = abs(length(vertex.offset.xy) - HALO_RADIUS);
    return vec4f(vec3f(saturate(1.4 - from_ring)), 0.85 * vertex.offset.z * saturate(2.0 - from_ring));
}
