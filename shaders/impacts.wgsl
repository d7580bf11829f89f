// A shell's impact on hard ground: the step of physics/ball/soft. The constants that they share, and
// the mesh's sizes, are put in front of this.
//
// A workgroup launches one ball, and stops once it has left the ground. A thread keeps EACH of its
// NODES in registers, and works out the springs round them by itself, so an edge is found twice.
// The loops over `at`, `pair` and `own` are unrolled before it is compiled.

// Some drivers end a long loop in silence, so a long impact takes several dispatches.
const STEPS_AT_ONCE = 1024u / EACH;
// A skin whose tangent plane comes this near to the centre, in radii, may meet itself.
const LEAST_HEIGHT = 0.15;
const VALENCE = 6u;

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
    // Below this share of its volume the gas needs shorter steps.
    least_volume: f32,
    // What the ground's drag has taken from its velocity, and not yet from its nodes'.
    drag: vec2f,
}

// What is round a node of a ball of radius 1 and mass 1.
struct Ring {
    home: vec3f,
    mass: f32,
    area: f32,
    projected_area: f32,
    curvature: f32,
    // For each neighbour: the length of the spoke to it, that of the rim from it to the next, the
    // spoke's tension at a pressure of 1, and the neighbour's index.
    links: array<vec4f, VALENCE>,
    // For the triangle on that rim: half the cotangents that face this spoke, the next and the rim,
    // and one over its area.
    triangles: array<vec4f, VALENCE>,
}

@group(0) @binding(0) var<storage, read_write> balls: array<Ball>;
// The rings, in rows with an entry for each node.
@group(0) @binding(1) var<storage> rings: array<vec4f>;
// For each ball, MEMORY_ROWS such rows.
@group(0) @binding(2) var<storage, read_write> memory: array<vec4f>;

// The rows that neighbours read. The first NEAR_ROWS of them are in workgroup memory.
const POSITION = 0u;
const BY_LAPLACIAN = 1u;
const BY_AREA = 2u;
// The first of three rows that hold the rest of a node between two dispatches.
const PAUSED = 3u;

// Sums over the nodes are in fixed point, so that they are the same in any order. At these scales a
// sum overflows at 128, at 2 and at 2048.
const UNIT = 16777216.0;
const FINE_UNIT = UNIT * 64.0;
const COARSE_UNIT = UNIT / 16.0;

var<workgroup> near: array<vec4f, max(NEAR_ROWS * NODES, 1u)>;
var<workgroup> progress: Ball;
var<workgroup> sums: array<atomic<i32>, 9>;
// Their places during a step. The push is the ground's change of the centre's velocity, and takes three.
const PUSH = 0u;
const VOLUME = 3u;
const IS_FOLDED = 4u;
const IS_NEAR_GROUND = 5u;
// Not sums, but the greatest z and −z from the centre, in radii.
const TOP = 6u;
const BOTTOM = 7u;

var<private> first_in_memory: u32;
var<private> ring: Ring;
// Of each of the thread's nodes.
var<private> velocities: array<vec3f, EACH>;
var<private> crept_curvatures: array<f32, EACH>;
var<private> eased_tensions: array<f32, EACH * VALENCE>;
var<private> forces: array<vec3f, EACH>;
// The volume's gradient.
var<private> areas: array<vec3f, EACH>;

fn in_memory(row: u32, node: u32) -> u32 {
    return first_in_memory + row * NODES + node;
}

fn load(row: u32, node: u32) -> vec3f {
    if row < NEAR_ROWS {
        return near[row * NODES + node].xyz;
    }
    return memory[in_memory(row, node)].xyz;
}

fn store(row: u32, node: u32, value: vec3f) {
    if row < NEAR_ROWS {
        near[row * NODES + node] = vec4f(value, 0.0);
    } else {
        memory[in_memory(row, node)] = vec4f(value, 0.0);
    }
}

fn wait_for(row: u32) {
    if row >= NEAR_ROWS {
        storageBarrier();
    }
    workgroupBarrier();
}

fn read_ring(node: u32) {
    let own = rings[NODES + node];
    ring.home = rings[node].xyz;
    ring.mass = own.w;
    ring.area = own.x;
    ring.projected_area = own.y;
    ring.curvature = own.z;
    for (var at = 0u; at < VALENCE; at++) {
        ring.links[at] = rings[(2u + 2u * at) * NODES + node];
        ring.triangles[at] = rings[(3u + 2u * at) * NODES + node];
    }
}

// A thread with one node reads its ring once and for all.
fn turn_to(node: u32) {
    if EACH > 1u {
        read_ring(node);
    }
}

fn neighbour(at: u32) -> u32 {
    return u32(ring.links[at].w);
}

// A spoke's weight in the Laplacian.
fn weight(at: u32) -> f32 {
    return ring.triangles[at].x + ring.triangles[(at + VALENCE - 1u) % VALENCE].y;
}

fn add(first: u32, part: vec3f) {
    let whole = vec3i(round(part));
    atomicAdd(&sums[first], whole.x);
    atomicAdd(&sums[first + 1u], whole.y);
    atomicAdd(&sums[first + 2u], whole.z);
}

// Leaves zero there.
fn take(place: u32) -> f32 {
    let sum = atomicLoad(&sums[place]);
    atomicStore(&sums[place], 0);
    return f32(sum);
}

fn take_vector(first: u32) -> vec3f {
    return vec3f(take(first), take(first + 1u), take(first + 2u));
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

// Between two steps the nodes are in the middle of the next.
fn launch(ball: Ball, own: u32, node: u32) {
    let offset = turned(ball.orientation, ring.home * ball.radius);
    velocities[own] = ball.velocity + cross(ball.spin, offset);
    store(POSITION, node, ball.centre + offset + velocities[own] * ball.dt / 2.0);
}

fn pause(own: u32, node: u32) {
    let first = own * VALENCE;
    memory[in_memory(POSITION, node)] = vec4f(load(POSITION, node), 0.0);
    memory[in_memory(PAUSED, node)] = vec4f(velocities[own], crept_curvatures[own]);
    for (var triple = 0u; triple < 2u; triple++) {
        let at = first + 3u * triple;
        let eased = vec4f(eased_tensions[at], eased_tensions[at + 1u], eased_tensions[at + 2u], 0.0);
        memory[in_memory(PAUSED + 1u + triple, node)] = eased;
    }
}

fn resume(own: u32, node: u32) {
    let first = own * VALENCE;
    store(POSITION, node, memory[in_memory(POSITION, node)].xyz);
    velocities[own] = memory[in_memory(PAUSED, node)].xyz;
    crept_curvatures[own] = memory[in_memory(PAUSED, node)].w;
    for (var at = 0u; at < VALENCE; at++) {
        eased_tensions[first + at] = memory[in_memory(PAUSED + 1u + at / 3u, node)][at % 3u];
    }
}

// How a triangle's energy rises with its sides' `stretches`, each times its length, over C. The energy
// is ½·C·area·((tr ε)² − 2(1 − ν)·det ε).
fn slopes_of(triangle: vec4f, stretches: vec3f, poisson: f32) -> vec3f {
    let of_determinant = stretches.x + stretches.y + stretches.z - 2.0 * stretches;
    return (triangle.xyz * dot(triangle.xyz, stretches) - of_determinant * ((1.0 - poisson) / 8.0)) * triangle.w;
}

// Finds the springs' pull on a node and its moment, and lets its dashpots creep.
fn strain(ball: Ball, own: u32, node: u32, middle: vec3f) {
    let here = load(POSITION, node);
    var spokes: array<vec3f, VALENCE>;
    var lengths: array<f32, VALENCE>;
    var stretches: array<f32, VALENCE>;
    var slopes: array<f32, VALENCE>;
    for (var at = 0u; at < VALENCE; at++) {
        spokes[at] = load(POSITION, neighbour(at)) - here;
        lengths[at] = length(spokes[at]);
        stretches[at] = (lengths[at] - ring.links[at].x * ball.radius) * ring.links[at].x;
    }
    var area = vec3f();
    for (var at = 0u; at < VALENCE; at++) {
        let next = (at + 1u) % VALENCE;
        let rim = (distance(spokes[at], spokes[next]) - ring.links[at].y * ball.radius) * ring.links[at].y;
        let slope = slopes_of(ring.triangles[at], vec3f(stretches[at], stretches[next], rim), ball.poisson);
        slopes[at] += slope.x;
        slopes[next] += slope.y;
        area += cross(spokes[at], spokes[next]);
    }
    area /= 6.0;
    let scale = ball.radius * ball.radius;
    var pull = vec3f();
    var laplacian = vec3f();
    for (var at = 0u; at < VALENCE; at++) {
        let lasting = slopes[at] * ring.links[at].x * ball.membrane;
        let relaxing = lasting - eased_tensions[own * VALENCE + at];
        eased_tensions[own * VALENCE + at] += relaxing * ball.creep;
        let tension = lasting + relaxing * ball.relaxing_force + ring.links[at].z * (ball.pressure * scale);
        pull += spokes[at] * (tension / lengths[at]);
        laplacian += spokes[at] * weight(at);
    }

    let inverse_area = 1.0 / (ring.projected_area * scale);
    let outward = area * inverse_area;
    let square = dot(outward, outward);
    let inverse_length = 2.0 / (square + 1.0);
    let along = dot(laplacian, outward) * inverse_length;
    let change = -along / (ring.area * scale) - ring.curvature / ball.radius;
    let unrelaxed = change - crept_curvatures[own];
    crept_curvatures[own] += unrelaxed * ball.creep;
    let moment = (change + unrelaxed * ball.relaxing_force) * ball.bending * inverse_length;
    let folded = max(1.0 - square, 0.0);
    let opening = folded * folded * folded * 8.0 * ball.closed_fold - moment * along;
    forces[own] = pull;
    areas[own] = area;
    store(BY_LAPLACIAN, node, outward * moment);
    store(BY_AREA, node, (laplacian * moment + outward * opening) * inverse_area);

    let height = dot(here - middle, area);
    atomicAdd(&sums[VOLUME], i32(round(height * (FINE_UNIT / 3.0 / ball.round_volume))));
    if height < LEAST_HEIGHT * ball.radius * length(area) {
        atomicStore(&sums[IS_FOLDED], 1);
    }
}

// Applies the pull, the moments and a gauge `pressure`, and then meets the ground.
fn kick(ball: Ball, own: u32, node: u32, middle: vec3f, pressure: f32, drag: vec2f) {
    let own_moment = load(BY_LAPLACIAN, node);
    var around: array<vec3f, VALENCE>;
    for (var at = 0u; at < VALENCE; at++) {
        around[at] = load(POSITION, neighbour(at));
    }
    var force = forces[own] + areas[own] * pressure;
    var tilting = vec3f();
    for (var at = 0u; at < VALENCE; at++) {
        let chord = around[(at + VALENCE - 1u) % VALENCE] - around[(at + 1u) % VALENCE];
        tilting += cross(chord, load(BY_AREA, neighbour(at)));
        force += (load(BY_LAPLACIAN, neighbour(at)) - own_moment) * weight(at);
    }
    let dt = ball.dt;
    var velocity = velocities[own] + (force + tilting / 6.0) * (dt / (ring.mass * ball.mass));
    velocity += vec3f(drag, -ball.gravity * dt);
    let gap = load(POSITION, node).z;
    let lift = -gap * select(PUSH_OUT, 1.0, gap > 0.0) / dt - velocity.z;
    if lift > 0.0 {
        let push = vec3f(-velocity.xy * min(lift * ball.friction / (length(velocity.xy) + 1e-12), 1.0), lift);
        velocity += push;
        add(PUSH, push * (ring.mass * UNIT));
    }
    velocities[own] = velocity;
    if gap <= RELEASE_GAP {
        atomicStore(&sums[IS_NEAR_GROUND], 1);
    }
    let level = i32((gap + velocity.z * dt / 2.0 - middle.z) * (UNIT / ball.radius));
    atomicMax(&sums[TOP], level);
    atomicMax(&sums[BOTTOM], -level);
}

// Moves the centre to the end of a step, and measures the contact, from the step's sums.
fn measure(ball: Ball) {
    let dt = ball.dt;
    let push = take_vector(PUSH) / UNIT;
    let height = (take(TOP) + take(BOTTOM)) * (ball.radius / UNIT);
    let is_near_ground = take(IS_NEAR_GROUND) != 0.0;
    let is_squeezed = take(VOLUME) < ball.least_volume * FINE_UNIT;
    let before = progress.velocity;
    var velocity = before + push - vec3f(0.0, 0.0, ball.gravity * dt);
    let centre = progress.centre + (before + velocity) * (dt / 2.0);
    let drag = -velocity.xy * min(1.0, ball.rolling * min(push.z, ball.gravity * dt) / (length(velocity.xy) + 1e-12));
    velocity += vec3f(drag, 0.0);
    let t = f32(progress.steps + 1u) * dt;
    let force = progress.force + (push.z * ball.mass - progress.force * dt) / max(ball.reading_time + dt / 2.0, dt);
    progress.steps++;
    progress.t = t;
    progress.centre = centre;
    progress.velocity = velocity;
    progress.drag = drag;
    progress.force = force;
    if push.z > 0.0 {
        if progress.height == 0.0 {
            progress.velocity_in = before;
            progress.began = t;
            progress.first_z = centre.z;
            progress.height = height;
        }
        progress.deformation = max(progress.deformation, progress.height - height);
        progress.peak_force = max(progress.peak_force, force);
        progress.last_centre = centre;
        progress.last_velocity = velocity;
        progress.last_time = t;
    } else if progress.height > 0.0 && !is_near_ground && progress.last_velocity.z > 0.0 && centre.z > progress.first_z - RELEASE_GAP {
        progress.done = 1u;
    }
    if take(IS_FOLDED) != 0.0 || is_squeezed || t > ball.end_time {
        progress.done = 2u;
    }
}

// Adds a node's angular momentum, squares and products, in radii.
fn add_to_spin(ball: Ball, own: u32, node: u32) {
    let lever = (load(POSITION, node) - progress.centre - progress.velocity * ball.dt / 2.0) / ball.radius;
    let weighted = lever * ring.mass;
    add(0u, cross(weighted, velocities[own] - progress.velocity) * COARSE_UNIT);
    add(3u, weighted * lever * UNIT);
    add(6u, weighted.yzx * lever.zxy * UNIT);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    first_in_memory = group.x * MEMORY_ROWS * NODES;
    // For its constants. What changes is in `progress`.
    let ball = balls[group.x];
    if thread == 0u {
        progress = ball;
    }
    if thread < 9u {
        atomicStore(&sums[thread], 0);
    }
    if workgroupUniformLoad(&progress.done) != 0u {
        return;
    }
    for (var own = 0u; own < EACH; own++) {
        let node = thread + own * THREADS;
        if node < NODES {
            read_ring(node);
            if ball.steps == 0u {
                launch(ball, own, node);
            } else {
                resume(own, node);
            }
        }
    }

    for (var step = 0u; step < STEPS_AT_ONCE; step++) {
        if NEAR_ROWS == 0u {
            storageBarrier();
        }
        if workgroupUniformLoad(&progress.done) != 0u {
            break;
        }
        let middle = progress.centre + progress.velocity * ball.dt / 2.0;
        for (var own = 0u; own < EACH; own++) {
            let node = thread + own * THREADS;
            if node < NODES {
                turn_to(node);
                strain(ball, own, node, middle);
            }
        }
        wait_for(BY_AREA);
        let squeeze = pow(FINE_UNIT / f32(atomicLoad(&sums[VOLUME])), GAMMA);
        let pressure = (ball.pressure + ball.outside_pressure) * squeeze - ball.outside_pressure;
        for (var own = 0u; own < EACH; own++) {
            let node = thread + own * THREADS;
            if node < NODES {
                turn_to(node);
                kick(ball, own, node, middle, pressure, progress.drag);
            }
        }
        wait_for(BY_AREA);
        for (var own = 0u; own < EACH; own++) {
            let node = thread + own * THREADS;
            if node < NODES {
                store(POSITION, node, load(POSITION, node) + velocities[own] * ball.dt);
            }
        }
        if thread == THREADS - 1u {
            measure(ball);
        }
    }

    workgroupBarrier();
    for (var own = 0u; own < EACH; own++) {
        let node = thread + own * THREADS;
        if node < NODES {
            turn_to(node);
            if progress.done == 0u {
                pause(own, node);
            } else {
                add_to_spin(ball, own, node);
            }
        }
    }
    workgroupBarrier();
    // Every thread has read the ball that is about to be overwritten.
    storageBarrier();
    if thread == 0u {
        if progress.done != 0u {
            let momentum = take_vector(0u) / (COARSE_UNIT * ball.radius);
            progress.spin = inverse_inertia(take_vector(3u) / UNIT, take_vector(6u) / UNIT) * momentum;
        }
        balls[group.x] = progress;
    }
}
