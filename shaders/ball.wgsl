// The ball. Each triangle of the skin is an instance, cut up and rounded by its corners' normals.

// Cuts along a side; render/mod.rs draws 3·CUTS² vertices.
const CUTS = 4u;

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
}

struct SkinVertex {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) home: vec3f,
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
    return SkinVertex(to_clip(point), point, normals * share, mat3x3f(skin.home_a, skin.home_b, skin.home_c) * share);
}

@fragment
fn ball_fragment(vertex: SkinVertex) -> @location(0) vec4f {
    // A direction's panel is the face that a ray along it meets first; a seam is a near tie.
    let home = normalize(vertex.home);
    var first = vec2f(0.0);
    var second = vec2f(0.0);
    for (var index = 0; index < 32; index++) {
        let panel = vec2f(dot(home, globals.panels[index].xyz), globals.panels[index].w);
        second = select(select(second, panel, panel.x > second.x), first, panel.x > first.x);
        first = select(first, panel, panel.x > first.x);
    }
    let from_seam = first.x - second.x;
    let blur = 0.4 * length(fwidth(home));
    let black = mix(second.y, first.y, saturate(0.5 + from_seam / blur));
    let stitched = 0.75 * stripe(from_seam, 0.012, blur) + 0.15 * smoothstep(0.04, 0.0, from_seam);
    let colour = mix(vec3f(0.92), vec3f(0.018), black) * (1.0 - stitched);
    let normal = normalize(vertex.normal);
    return vec4f(to_display(lit(colour, normal, vertex.point, light_past_solids(vertex.point), 0.3) * 1.08), 1.0);
}
