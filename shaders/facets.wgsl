// Solids of any shape. Each triangle is an instance, and has two sides.

struct Facet {
    @location(0) point_a: vec3f,
    @location(1) normal_a: vec3f,
    @location(2) point_b: vec3f,
    @location(3) normal_b: vec3f,
    @location(4) point_c: vec3f,
    @location(5) normal_c: vec3f,
    @location(6) colour: vec3f,
}

struct FacetVertex {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
}

@vertex
fn facet_vertex(@builtin(vertex_index) index: u32, facet: Facet) -> FacetVertex {
    let point = mat3x3f(facet.point_a, facet.point_b, facet.point_c) * unit_axis(index);
    let normal = mat3x3f(facet.normal_a, facet.normal_b, facet.normal_c) * unit_axis(index);
    let front = cross(facet.point_b - facet.point_a, facet.point_c - facet.point_a);
    let is_from_behind = dot(front, normal) * dot(front, globals.eye.xyz - point) < 0.0;
    return FacetVertex(to_clip(point), point, select(normal, -normal, is_from_behind), facet.colour);
}

@vertex
fn facet_shadow(@builtin(vertex_index) index: u32, facet: Facet) -> @builtin(position) vec4f {
    return globals.to_sun * vec4f(mat3x3f(facet.point_a, facet.point_b, facet.point_c) * unit_axis(index), 1.0);
}

@fragment
fn facet_fragment(vertex: FacetVertex) -> @location(0) vec4f {
    let normal = normalize(vertex.normal);
    let sunlight = min(light_past_solids(vertex.point, normal), light_past_balls(vertex.point));
    // Upright faces in the shade would otherwise all be alike.
    let turned = 1.0 + 0.15 * normal.x - 0.08 * normal.y;
    return vec4f(to_display(lit(vertex.colour * turned, normal, vertex.point, sunlight, 0.1)), 1.0);
}
