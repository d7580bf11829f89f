// A shell's impact on hard ground: the step of physics/ball/soft, whose constants are put in front
// of this. A workgroup holds one ball. It launches it, and stops once it has left the ground. Each
// step has one sum over the nodes, so the contact is measured a step late.

const THREADS = 256u;
// Some drivers end a long loop in silence, so a dispatch takes about this many nodes times steps.
const WORK_AT_ONCE = 200000u;
// A skin whose tangent plane comes this near to the centre, in radii, may meet itself.
const LEAST_HEIGHT = 0.15;

struct Ball {
    orientation: vec4f,
    // As launched, and then as it is.
    centre: vec3f,
    t: f32,
    velocity: vec3f,
    end_time: f32,
    spin: vec3f,
    dt: f32,
    // As the contact began, and at its last push.
    velocity_in: vec3f,
    began: f32,
    last_centre: vec3f,
    last_time: f32,
    last_velocity: vec3f,
    height: f32,
    mass: f32,
    radius: f32,
    // C, N/m, and B, N·m.
    membrane: f32,
    poisson: f32,
    bending: f32,
    // What a node in a closed fold holds, J.
    closed_fold: f32,
    // What a step does to the relaxing branch.
    relaxing_force: f32,
    creep: f32,
    pressure: f32,
    outside_pressure: f32,
    round_volume: f32,
    gravity: f32,
    friction: f32,
    rolling: f32,
    reading_time: f32,
    steps: u32,
    force: f32,
    peak_force: f32,
    deformation: f32,
    // 1 once it has left the ground, 2 if it is left to the CPU.
    done: u32,
    // The centre's height as the contact began.
    first_z: f32,
}

// Of a ball of radius 1 and mass 1.
struct Node {
    home: vec3f,
    mass: f32,
    area: f32,
    projected_area: f32,
    curvature: f32,
    valence: u32,
    // Each neighbour, and the edge to it.
    links: array<vec2u, 6>,
}

struct Edge {
    wings: vec4u,
    ends: vec2u,
    length: f32,
    weight: f32,
    tension: f32,
    of_strain: array<f32, 5>,
    of_area: array<f32, 5>,
}

@group(0) @binding(0) var<storage, read_write> balls: array<Ball>;
@group(0) @binding(1) var<storage> nodes: array<Node>;
@group(0) @binding(2) var<storage> edges: array<Edge>;
// For each ball, rows with a number for each node, and then rows with one for each edge.
@group(0) @binding(3) var<storage, read_write> fields: array<f32>;

// The nodes' rows. A vector takes three.
const POSITION = 0u;
const VELOCITY = 3u;
const PULL = 6u;
const OUTWARD = 9u;
const BY_LAPLACIAN = 12u;
const BY_AREA = 15u;
const CREPT_CURVATURE = 18u;
// The ground's impulse in the last step, and the gap to it.
const PUSH = 19u;
const GAP = 20u;
const NODE_ROWS = 21u;
// The edges' rows.
const STRETCH = 0u;
const TAUTNESS = 1u;
const EASED = 2u;
const EDGE_ROWS = 3u;

var<private> first_field: u32;
var<workgroup> sums: array<array<vec4f, THREADS>, 3>;
var<workgroup> done: u32;

fn of_node(row: u32, node: u32) -> u32 {
    return first_field + row * arrayLength(&nodes) + node;
}

fn of_edge(row: u32, edge: u32) -> u32 {
    return of_node(NODE_ROWS, row * arrayLength(&edges) + edge);
}

fn vector(row: u32, node: u32) -> vec3f {
    return vec3f(fields[of_node(row, node)], fields[of_node(row + 1u, node)], fields[of_node(row + 2u, node)]);
}

fn store(row: u32, node: u32, value: vec3f) {
    fields[of_node(row, node)] = value.x;
    fields[of_node(row + 1u, node)] = value.y;
    fields[of_node(row + 2u, node)] = value.z;
}

// Folds 16 entries, `stride` apart, into the first.
fn fold(row: u32, first: u32, stride: u32, keeps_greatest: bool) {
    var total = sums[row][first];
    for (var index = 1u; index < 16u; index++) {
        let next = sums[row][first + index * stride];
        total = select(total + next, max(total, next), keeps_greatest);
    }
    sums[row][first] = total;
}

// Leaves the sum of each of the threads' three `parts` first in its row; in the row `greatest`, their greatest.
fn sum(thread: u32, parts: mat3x4f, greatest: u32) {
    sums[0][thread] = parts[0];
    sums[1][thread] = parts[1];
    sums[2][thread] = parts[2];
    workgroupBarrier();
    if thread < 48u {
        fold(thread / 16u, thread % 16u, 16u, thread / 16u == greatest);
    }
    workgroupBarrier();
    if thread < 3u {
        fold(thread, 0u, 1u, thread == greatest);
    }
    workgroupBarrier();
}

fn turned(quaternion: vec4f, point: vec3f) -> vec3f {
    return point + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, point) + quaternion.w * point);
}

// The inverse inertia, from the sums of squares and of products.
fn inverse_inertia(s: vec3f, p: vec3f) -> mat3x3f {
    let a = vec3f(s.y + s.z, -p.z, -p.y);
    let b = vec3f(-p.z, s.x + s.z, -p.x);
    let c = vec3f(-p.y, -p.x, s.x + s.y);
    return mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * (1.0 / dot(a, cross(b, c)));
}

// Takes the last step's `impulse` and `extremes`, and the motion that it ended with.
fn measure(before: Ball, centre: vec3f, velocity: vec3f, impulse: f32, extremes: vec3f) -> Ball {
    var ball = before;
    ball.centre = centre;
    ball.velocity = velocity;
    ball.force += (impulse - ball.force * ball.dt) / max(ball.reading_time + ball.dt / 2.0, ball.dt);
    if impulse > 0.0 {
        if ball.height == 0.0 {
            ball.velocity_in = before.velocity;
            ball.began = ball.t;
            ball.first_z = centre.z;
            ball.height = extremes.x + extremes.y;
        }
        ball.deformation = max(ball.deformation, ball.height - extremes.x - extremes.y);
        ball.peak_force = max(ball.peak_force, ball.force);
        ball.last_centre = centre;
        ball.last_velocity = velocity;
        ball.last_time = ball.t;
    } else if ball.height > 0.0 && -extremes.z > RELEASE_GAP && ball.last_velocity.z > 0.0 && centre.z > ball.first_z - RELEASE_GAP {
        ball.done = 1u;
    }
    ball.done = select(ball.done, 2u, ball.t > ball.end_time);
    return ball;
}

fn find_stretch(ball: Ball, edge: u32) {
    let ends = edges[edge].ends;
    let span = distance(vector(POSITION, ends.x), vector(POSITION, ends.y));
    fields[of_edge(STRETCH, edge)] = span - edges[edge].length * ball.radius;
}

// The tension over the length, with the dashpot's part; and that dashpot's creep.
fn find_tautness(ball: Ball, edge: u32) {
    let stretch = fields[of_edge(STRETCH, edge)];
    var tension = stretch * mix(edges[edge].of_strain[0], edges[edge].of_area[0], ball.poisson);
    for (var wing = 1u; wing < 5u; wing++) {
        let stiffness = mix(edges[edge].of_strain[wing], edges[edge].of_area[wing], ball.poisson);
        tension += fields[of_edge(STRETCH, edges[edge].wings[wing - 1u])] * stiffness;
    }
    tension *= ball.membrane;
    let relaxing = tension - fields[of_edge(EASED, edge)];
    fields[of_edge(EASED, edge)] += relaxing * ball.creep;
    tension += relaxing * ball.relaxing_force + ball.pressure * edges[edge].tension * ball.radius * ball.radius;
    fields[of_edge(TAUTNESS, edge)] = tension / (stretch + edges[edge].length * ball.radius);
}

// Sums the springs' pull, and finds the moment. Returns the volume's gradient.
fn bend(ball: Ball, node: u32) -> vec3f {
    let here = vector(POSITION, node);
    let valence = nodes[node].valence;
    var pull = vec3f();
    var area = vec3f();
    var laplacian = vec3f();
    var previous = vector(POSITION, nodes[node].links[valence - 1u].x) - here;
    for (var at = 0u; at < valence; at++) {
        let link = nodes[node].links[at];
        let edge = vector(POSITION, link.x) - here;
        pull += edge * fields[of_edge(TAUTNESS, link.y)];
        laplacian += edge * edges[link.y].weight;
        area += cross(previous, edge) / 6.0;
        previous = edge;
    }
    let scale = ball.radius * ball.radius;
    let inverse_area = 1.0 / (nodes[node].projected_area * scale);
    let outward = area * inverse_area;
    let square = dot(outward, outward);
    let inverse_length = 2.0 / (square + 1.0);
    let along = dot(laplacian, outward) * inverse_length;
    let change = -along / (nodes[node].area * scale) - nodes[node].curvature / ball.radius;
    let unrelaxed = change - fields[of_node(CREPT_CURVATURE, node)];
    fields[of_node(CREPT_CURVATURE, node)] += unrelaxed * ball.creep;
    let moment = (change + unrelaxed * ball.relaxing_force) * ball.bending * inverse_length;
    let folded = max(1.0 - square, 0.0);
    let opening = folded * folded * folded * 8.0 * ball.closed_fold - moment * along;
    store(PULL, node, pull);
    store(OUTWARD, node, area);
    store(BY_LAPLACIAN, node, outward * moment);
    store(BY_AREA, node, (laplacian * moment + outward * opening) * inverse_area);
    return area;
}

// Of the springs, the moments and a gauge `pressure`.
fn force_on(node: u32, pressure: f32) -> vec3f {
    let valence = nodes[node].valence;
    let own_moment = vector(BY_LAPLACIAN, node);
    var force = vector(PULL, node) + vector(OUTWARD, node) * pressure;
    var behind = vector(POSITION, nodes[node].links[valence - 1u].x);
    var here = vector(POSITION, nodes[node].links[0].x);
    for (var at = 0u; at < valence; at++) {
        let link = nodes[node].links[at];
        let ahead = vector(POSITION, nodes[node].links[(at + 1u) % valence].x);
        force += cross(behind - ahead, vector(BY_AREA, link.x)) / 6.0;
        force += (vector(BY_LAPLACIAN, link.x) - own_moment) * edges[link.y].weight;
        behind = here;
        here = ahead;
    }
    return force;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let node_count = arrayLength(&nodes);
    let edge_count = arrayLength(&edges);
    first_field = group.x * (NODE_ROWS * node_count + EDGE_ROWS * edge_count);
    var ball = balls[group.x];
    let dt = ball.dt;
    // Between two steps the nodes are in the middle of the next.
    if ball.steps == 0u {
        for (var node = thread; node < node_count; node += THREADS) {
            let offset = turned(ball.orientation, nodes[node].home * ball.radius);
            let velocity = ball.velocity + cross(ball.spin, offset);
            store(VELOCITY, node, velocity);
            store(POSITION, node, ball.centre + offset + velocity * dt / 2.0);
        }
    }
    for (var step = 0u; step < WORK_AT_ONCE / (node_count + 600u); step++) {
        if thread == 0u {
            done = ball.done;
        }
        storageBarrier();
        if workgroupUniformLoad(&done) != 0u {
            break;
        }
        for (var edge = thread; edge < edge_count; edge += THREADS) {
            find_stretch(ball, edge);
        }
        storageBarrier();
        for (var edge = thread; edge < edge_count; edge += THREADS) {
            find_tautness(ball, edge);
        }
        storageBarrier();

        // The last row has the greatest −z and z at the end of the last step, −gap, and −height.
        let middle = ball.centre + ball.velocity * dt * select(1.5, 0.5, ball.steps == 0u);
        var parts = mat3x4f(vec4f(), vec4f(), vec4f(-1e30));
        for (var node = thread; node < node_count; node += THREADS) {
            let area = bend(ball, node);
            let position = vector(POSITION, node);
            let velocity = vector(VELOCITY, node);
            let height = dot(position - middle, area);
            let z = position.z - velocity.z * dt / 2.0;
            parts[0] += vec4f((position - middle) * nodes[node].mass, height / 3.0);
            parts[1] += vec4f((velocity - ball.velocity) * nodes[node].mass, fields[of_node(PUSH, node)]);
            parts[2] = max(parts[2], vec4f(-z, z, -fields[of_node(GAP, node)], -height / length(area)));
        }
        storageBarrier();
        sum(thread, parts, 2u);
        let impulse = sums[1][0].w;
        var velocity = ball.velocity + sums[1][0].xyz;
        let drag = -velocity.xy * min(1.0, ball.rolling * min(impulse / ball.mass, ball.gravity * dt) / (length(velocity.xy) + 1e-12));
        velocity += vec3f(drag, 0.0);
        ball = measure(ball, middle + sums[0][0].xyz - velocity * dt / 2.0, velocity, impulse, sums[2][0].xyz);
        ball.done = select(ball.done, 2u, -sums[2][0].w < LEAST_HEIGHT * ball.radius);
        let squeeze = pow(ball.round_volume / sums[0][0].w, GAMMA);
        let pressure = (ball.pressure + ball.outside_pressure) * squeeze - ball.outside_pressure;

        // Kick, meet the ground, and drift.
        for (var node = thread; node < node_count; node += THREADS) {
            let mass = nodes[node].mass * ball.mass;
            var moving = vector(VELOCITY, node) + force_on(node, pressure) * (dt / mass) + vec3f(drag, -ball.gravity * dt);
            let gap = fields[of_node(POSITION + 2u, node)];
            let push = max(-gap * select(PUSH_OUT, 1.0, gap > 0.0) / dt - moving.z, 0.0);
            moving += vec3f(-moving.xy * min(push * ball.friction / (length(moving.xy) + 1e-12), 1.0), push);
            store(VELOCITY, node, moving);
            fields[of_node(PUSH, node)] = push * mass;
            fields[of_node(GAP, node)] = gap;
        }
        storageBarrier();
        for (var node = thread; node < node_count; node += THREADS) {
            store(POSITION, node, vector(POSITION, node) + vector(VELOCITY, node) * dt);
        }
        ball.steps++;
        if ball.done == 0u {
            ball.t = f32(ball.steps) * dt;
        }
    }

    // The spin, from the angular momentum and the sums of squares and of products.
    var parts = mat3x4f();
    for (var node = thread; node < node_count; node += THREADS) {
        let lever = vector(POSITION, node) - ball.centre - ball.velocity * dt * 1.5;
        let weighted = lever * nodes[node].mass;
        parts[0] += vec4f(cross(weighted, vector(VELOCITY, node) - ball.velocity), 0.0);
        parts[1] += vec4f(weighted * lever, 0.0);
        parts[2] += vec4f(weighted.yzx * lever.zxy, 0.0);
    }
    workgroupBarrier();
    sum(thread, parts, 3u);
    ball.spin = inverse_inertia(sums[1][0].xyz, sums[2][0].xyz) * sums[0][0].xyz;
    storageBarrier();
    if thread == 0u {
        balls[group.x] = ball;
    }
}
