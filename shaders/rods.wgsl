// Things with two ends and a radius: solid capsules, boxes between two corners, and thin lines such as twine.

// render/layers.rs draws 6·SIDES·(2·CAP_RINGS + 1) vertices for a capsule.
const SIDES = 20u;
const CAP_RINGS = 6u;

struct Rod {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) radius: f32,
    // A line is at least this many pixels wide.
    @location(3) pixels: f32,
    @location(4) colour: vec4f,
}

// The corner of a quad that each of its six vertices is at.
fn quad_corner(index: u32) -> vec2u {
    return vec2u((0x32u >> index % 6u) & 1u, (0x2cu >> index % 6u) & 1u);
}

struct CapsuleVertex {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
}

fn capsule_corner(index: u32, rod: Rod) -> CapsuleVertex {
    let grid = vec2u(index / 6u % SIDES, index / 6u / SIDES) + quad_corner(index);
    let at_end = grid.y > CAP_RINGS;
    let latitude = (f32(grid.y - u32(at_end)) / f32(CAP_RINGS) - 1.0) * TAU / 4.0;
    let longitude = f32(grid.x) / f32(SIDES) * TAU;
    let axis = normalize(rod.end - rod.start + vec3f(0.0, 0.0, 1e-6));
    let side = normalize(cross(axis, select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(axis.z) > 0.9)));
    let normal = (side * cos(longitude) + cross(axis, side) * sin(longitude)) * cos(latitude) + axis * sin(latitude);
    let point = select(rod.start, rod.end, at_end) + normal * rod.radius;
    return CapsuleVertex(to_clip(point), point, normal, rod.colour.rgb);
}

@vertex
fn capsule_vertex(@builtin(vertex_index) index: u32, rod: Rod) -> CapsuleVertex {
    return capsule_corner(index, rod);
}

@vertex
fn capsule_shadow(@builtin(vertex_index) index: u32, rod: Rod) -> @builtin(position) vec4f {
    return globals.to_sun * vec4f(capsule_corner(index, rod).point, 1.0);
}

@fragment
fn capsule_fragment(vertex: CapsuleVertex) -> @location(0) vec4f {
    let normal = normalize(vertex.normal);
    return vec4f(to_display(lit(vertex.colour, normal, vertex.point, light_past_solids(vertex.point, normal), 0.1)), 1.0);
}

fn unit_axis(axis: u32) -> vec3f {
    return vec3f(vec3u(axis % 3u) == vec3u(0u, 1u, 2u));
}

@vertex
fn block_vertex(@builtin(vertex_index) index: u32, rod: Rod) -> CapsuleVertex {
    let axis = index / 12u;
    let side = index / 6u % 2u;
    let corner = vec2f(quad_corner(index));
    // DirectX's default compiler cannot write to a vector's part by a variable index.
    let share = unit_axis(axis) * f32(side) + unit_axis(axis + 1u) * corner.x + unit_axis(axis + 2u) * corner.y;
    let normal = unit_axis(axis) * (f32(side) * 2.0 - 1.0);
    let point = mix(rod.start, rod.end, share);
    return CapsuleVertex(to_clip(point), point, normal, rod.colour.rgb);
}

// A face that looks up from z = 0 is a table's playing surface.
@fragment
fn block_fragment(vertex: CapsuleVertex) -> @location(0) vec4f {
    let blur = fwidth(vertex.point.xy) + 1e-6;
    if vertex.normal.z > 0.5 && abs(vertex.point.z) < 1e-5 {
        return vec4f(to_display(playing_surface(vertex.point, blur)), 1.0);
    }
    return vec4f(to_display(lit(vertex.colour, vertex.normal, vertex.point, 1.0, 0.05)), 1.0);
}

struct LineVertex {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

// A ribbon that faces the eye. Where it would be thinner than a pixel it is made fainter
// instead, which keeps a far net from shimmering.
@vertex
fn line_vertex(@builtin(vertex_index) index: u32, rod: Rod) -> LineVertex {
    let corner = quad_corner(index);
    let point = select(rod.start, rod.end, corner.y == 1u);
    let sight = point - globals.eye.xyz;
    let pixel = length(sight) / globals.eye.w;
    let width = max(2.0 * rod.radius, rod.pixels * pixel);
    let drawn = max(width, pixel);
    let side = normalize(cross(rod.end - rod.start, sight) + 1e-12);
    let in_the_way = (1.0 - smoothstep(0.75 * globals.clearing, globals.clearing + 1e-3, length(sight))) * step(1e-9, rod.radius);
    let colour = vec4f(to_display(rod.colour.rgb), rod.colour.a * width / drawn * (1.0 - in_the_way));
    return LineVertex(to_clip(point + side * (f32(corner.x) - 0.5) * drawn), colour);
}

@fragment
fn line_fragment(vertex: LineVertex) -> @location(0) vec4f {
    return vertex.colour;
}
