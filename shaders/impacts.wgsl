// A shell's impact on hard ground: the step of physics/ball/soft, whose constants are put in front
// of this. A workgroup holds one ball, with its nodes in workgroup memory. It pumps the ball,
// launches it, and stops once it has left the ground. Each step has one sum over the nodes, so
// the contact is measured a step late.

const THREADS = 128u;
const NODES_EACH = 3u;
// Some drivers end a long loop in silence, so an impact takes several dispatches.
const STEPS_AT_ONCE = 300;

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
    stiffness: f32,
    pumping: f32,
    damping_time: f32,
    pressure: f32,
    outside_pressure: f32,
    gravity: f32,
    friction: f32,
    rolling: f32,
    settling_steps: u32,
    settling_kept: f32,
    steps: u32,
    round_volume: f32,
    force: f32,
    peak_force: f32,
    deformation: f32,
    // 1 once it has left the ground, 2 if its time ran out first.
    done: u32,
    // The centre's height as the contact began.
    first_z: f32,
    padding: u32,
}

// Of a ball of radius 1 and mass 1.
struct Node {
    home: vec3f,
    mass: f32,
    first_link: u32,
    end_link: u32,
}

struct Link {
    other: u32,
    stiffness: f32,
    length: f32,
    tension: f32,
}

// What a thread keeps from one step for the next one's sum.
struct Carried {
    torque: vec3f,
    impulse: f32,
    // The greatest −z and z, and the greatest −gap.
    extremes: vec3f,
}

struct Saved {
    places: array<vec3f, NODES_EACH>,
    velocities: array<vec3f, NODES_EACH>,
    carried: Carried,
}

@group(0) @binding(0) var<storage, read_write> balls: array<Ball>;
@group(0) @binding(1) var<storage> nodes: array<Node>;
@group(0) @binding(2) var<storage> links: array<Link>;
@group(0) @binding(3) var<storage, read_write> saved: array<Saved>;

const SUMS = 7u;
const LOWEST = vec3f(-1e30);
var<workgroup> places: array<vec3f, THREADS * NODES_EACH>;
var<workgroup> velocities: array<vec3f, THREADS * NODES_EACH>;
var<workgroup> sums: array<array<vec4f, THREADS>, SUMS>;
var<workgroup> done: u32;

// Folds `count` entries, `stride` apart, into the first. The last row keeps its greatest.
fn fold(row: u32, first: u32, stride: u32, count: u32) {
    var total = sums[row][first];
    for (var index = 1u; index < count; index++) {
        let next = sums[row][first + index * stride];
        total = select(total + next, max(total, next), row == SUMS - 1u);
    }
    sums[row][first] = total;
}

fn turned(quaternion: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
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
    ball.force += (impulse - ball.force * ball.dt) / max(PLATE_TIME + ball.dt / 2.0, ball.dt);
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
    } else if ball.height > 0.0 && -extremes.z > RELEASE_GAP && ball.last_velocity.z > 0.0 {
        ball.done = 1u;
    }
    ball.done = select(ball.done, 2u, ball.t > ball.end_time);
    return ball;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    var ball = balls[group.x];
    // DirectX's default compiler cannot write by a variable index to an array inside a struct.
    let resumed = saved[group.x * THREADS + thread];
    var own_places = resumed.places;
    var own_velocities = resumed.velocities;
    var carried = resumed.carried;
    let count = min(NODES_EACH, (arrayLength(&nodes) + THREADS - 1u - thread) / THREADS);
    if ball.steps == 0u {
        for (var slot = 0u; slot < count; slot++) {
            own_places[slot] = turned(ball.orientation, nodes[thread + slot * THREADS].home * ball.radius);
        }
    }
    let dt = ball.dt;
    for (var step = 0; step < STEPS_AT_ONCE; step++) {
        if thread == 0u {
            done = ball.done;
        }
        if workgroupUniformLoad(&done) != 0u {
            break;
        }
        let is_flying = ball.steps >= ball.settling_steps;
        let middle = select(vec3f(0.0), ball.centre + ball.velocity * dt / 2.0, is_flying);

        // Drift to the middle of the step.
        for (var slot = 0u; slot < count; slot++) {
            if ball.steps == ball.settling_steps {
                own_velocities[slot] = ball.velocity + cross(ball.spin, own_places[slot]);
                own_places[slot] += ball.centre;
            }
            own_places[slot] += own_velocities[slot] * dt / 2.0;
            places[thread + slot * THREADS] = own_places[slot];
            velocities[thread + slot * THREADS] = own_velocities[slot];
        }
        workgroupBarrier();

        // The skin's forces there, and the sums that describe the ball as a whole.
        var elastic: array<vec3f, NODES_EACH>;
        var areas: array<vec3f, NODES_EACH>;
        var flows: array<vec3f, NODES_EACH>;
        var spreads: array<vec3f, NODES_EACH>;
        var part = array(vec4f(), vec4f(0.0, 0.0, 0.0, carried.impulse), vec4f(), vec4f(), vec4f(), vec4f(carried.torque, 0.0), vec4f(carried.extremes, 0.0));
        for (var slot = 0u; slot < count; slot++) {
            let node = nodes[thread + slot * THREADS];
            let here = own_places[slot];
            var previous = places[links[node.end_link - 1u].other] - here;
            elastic[slot] = vec3f();
            areas[slot] = vec3f();
            flows[slot] = vec3f();
            spreads[slot] = vec3f();
            for (var index = node.first_link; index < node.end_link; index++) {
                let link = links[index];
                let edge = places[link.other] - here;
                let preload = ball.radius * link.length * (link.stiffness - ball.pumping * link.tension);
                elastic[slot] += edge * (link.stiffness - preload / length(edge));
                flows[slot] += (velocities[link.other] - own_velocities[slot]) * link.stiffness;
                spreads[slot] += edge * link.stiffness;
                areas[slot] += cross(previous, edge) / 6.0;
                previous = edge;
            }
            let lever = here - middle;
            part[0] += vec4f(lever * node.mass, dot(lever, areas[slot]) / 3.0);
            part[1] += vec4f(own_velocities[slot] * node.mass, 0.0);
            part[2] += vec4f(cross(lever, own_velocities[slot]) * node.mass, 0.0);
            part[3] += vec4f(lever * lever * node.mass, 0.0);
            part[4] += vec4f(lever.yzx * lever.zxy * node.mass, 0.0);
        }
        for (var row = 0u; row < SUMS; row++) {
            sums[row][thread] = part[row];
        }
        workgroupBarrier();
        if thread < SUMS * 16u {
            fold(thread / 16u, thread % 16u, 16u, THREADS / 16u);
        }
        workgroupBarrier();
        if thread < SUMS {
            fold(thread, 0u, 1u, 16u);
        }
        workgroupBarrier();
        let shift = sums[0][0].xyz;
        let volume = sums[0][0].w;
        let impulse = sums[1][0].w;
        var velocity = sums[1][0].xyz;
        let inertia = inverse_inertia(sums[3][0].xyz - shift * shift, sums[4][0].xyz - shift.yzx * shift.zxy);
        let spin = inertia * (sums[2][0].xyz - cross(shift, velocity));
        // Damping is inside the ball, so what torque it has on a dented one is taken out.
        let spin_up = inertia * -sums[5][0].xyz / ball.mass;
        let drag = -velocity.xy * min(1.0, ball.rolling * min(impulse / ball.mass, ball.gravity * dt) / (length(velocity.xy) + 1e-12));
        velocity += vec3f(drag, 0.0);
        if ball.steps == ball.settling_steps {
            ball.round_volume = volume;
        } else if is_flying {
            ball = measure(ball, middle + shift - velocity * dt / 2.0, velocity, impulse, sums[6][0].xyz);
            ball.spin = spin;
        }
        let squeeze = select(1.0, pow(ball.round_volume / volume, GAMMA), is_flying);
        let pressure = (ball.pressure + ball.outside_pressure) * squeeze - ball.outside_pressure;

        // Kick, meet the ground, and drift to the end.
        carried = Carried(vec3f(), 0.0, LOWEST);
        for (var slot = 0u; slot < count; slot++) {
            let mass = nodes[thread + slot * THREADS].mass * ball.mass;
            let lever = own_places[slot] - middle - shift;
            let viscous = (flows[slot] - cross(spin, spreads[slot])) * ball.stiffness * ball.damping_time;
            let force = elastic[slot] * ball.stiffness + viscous + areas[slot] * pressure;
            var moving = own_velocities[slot] + (force / mass + cross(spin_up, lever)) * dt;
            let gap = own_places[slot].z;
            if is_flying {
                moving += vec3f(drag, -ball.gravity * dt);
                let push = max(-gap * select(PUSH_OUT, 1.0, gap > 0.0) / dt - moving.z, 0.0);
                moving += vec3f(-moving.xy * min(push * ball.friction / (length(moving.xy) + 1e-12), 1.0), push);
                carried.impulse += push * mass;
                carried.torque += cross(lever, viscous);
            } else {
                moving *= ball.settling_kept;
            }
            own_velocities[slot] = moving;
            own_places[slot] += moving * dt / 2.0;
            carried.extremes = max(carried.extremes, vec3f(-own_places[slot].z, own_places[slot].z, -gap));
        }
        ball.steps++;
        if is_flying && ball.done == 0u {
            ball.t = f32(ball.steps - ball.settling_steps) * dt;
        }
    }
    saved[group.x * THREADS + thread] = Saved(own_places, own_velocities, carried);
    storageBarrier();
    if thread == 0u {
        balls[group.x] = ball;
    }
}
