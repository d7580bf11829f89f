// Ground, stands and sky, found for each pixel by a ray. Nothing has an edge or a seam.

// What a hall fades into.
const GLOOM = vec3f(0.008, 0.01, 0.016);

struct BackdropVertex {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> BackdropVertex {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return BackdropVertex(vec4f(corner, 0.0, 1.0), globals.ahead.xyz + corner.x * globals.right.xyz + corner.y * globals.up.xyz);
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
        return vec4f(mix(vec3f(0.01, 0.03, 0.12), mix(vec3f(0.03, 0.1, 0.22), vec3f(0.05, 0.15, 0.28), fract(board / 2.0) * 2.0), band), 1.0);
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
    // The crowd is kept dim and even, so that the ball and the net stand out against it.
    let shirt = mix(vec3f(0.05, 0.06, 0.09), vec3f(0.1, 0.095, 0.105), pick);
    let figure = smoothstep(0.55, 0.25, length(fract(seat) - 0.5));
    var colour = mix(mix(vec3f(0.04, 0.05, 0.075), shirt, figure), vec3f(0.055, 0.062, 0.085), saturate(0.3 + blur * 2.5));
    colour = mix(colour, vec3f(0.085, 0.09, 0.11), stripe((fract(along / 14.0) - 0.5) * 14.0, 0.9, blur));
    colour = mix(colour, vec3f(0.02, 0.05, 0.15), stripe(point.z - 8.5, 1.0, blur));
    colour *= 1.0 - 0.55 * smoothstep(11.0, TOP - 2.0, point.z);
    colour = mix(colour, vec3f(0.55, 0.57, 0.6), saturate((point.z - TOP + 1.2) / blur));
    return vec4f(mix(colour, HAZE, 0.03), saturate((TOP - point.z) / blur) * step(range, 1e3));
}

struct BackdropPixel {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn backdrop_fragment(vertex: BackdropVertex) -> BackdropPixel {
    let ray = normalize(vertex.ray);
    let eye = globals.eye.xyz;
    let is_indoors = globals.table.x > 0.0;
    let has_ground = globals.surface.w != NO_GROUND;
    let has_stands = has_ground && (globals.venue == PITCH || globals.venue == TENNIS_COURT);
    let to_ground = (eye.z - globals.table.z) / max(-ray.z, 1e-6);
    let point = eye + ray * to_ground;
    let blur = fwidth(point.xy) + 1e-6;

    let from_middle = eye.xy - vec2f(0.0, globals.field.z);
    let exit = (globals.field.xy + globals.field.w - from_middle * sign(ray.xy)) / max(abs(ray.xy), vec2f(1e-6));
    let to_boards = select(1e5, min(exit.x, exit.y), has_stands);
    if has_ground && ray.z < 0.0 && to_ground < to_boards {
        let clip = to_clip(point);
        var colour: vec3f;
        if is_indoors {
            colour = mix(GLOOM, hall_floor(point, blur), exp(-dot(point.xy, point.xy) / 30.0));
        } else {
            colour = mix(HAZE, playing_surface(point, blur), exp(-to_ground / 2500.0));
        }
        return BackdropPixel(vec4f(to_display(colour), 1.0), clip.z / clip.w);
    }
    var colour = select(sky(ray), GLOOM, is_indoors);
    if has_stands {
        let cover = stands(ray, to_boards, exit);
        colour = mix(colour, cover.rgb, cover.a);
    }
    return BackdropPixel(vec4f(to_display(colour), 1.0), 0.0);
}
