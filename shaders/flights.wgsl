// Rigid flights, one for each invocation: the kernel of study/sweep/batch_flight/, whose constants are
// put in front of this.

struct Flight {
    position: vec3f,
    t: f32,
    velocity: vec3f,
    end_time: f32,
    spin: vec3f,
    floor: f32,
    wind: vec3f,
    gravity: f32,
    acceleration: vec3f,
    apex: f32,
    air_rate: f32,
    spin_rate: f32,
    radius: f32,
    middle_speed: f32,
    drag: f32,
    lift: f32,
    tabled: f32,
    done: f32,
    stride: f32,
}

@group(0) @binding(0) var<storage, read_write> flights: array<Flight>;
@group(0) @binding(1) var<storage> table: array<vec2f>;

// Some drivers end a long loop in silence, so a long flight takes several dispatches.
const STEPS_AT_ONCE = 2000;

// The acceleration, and in w the rate at which the spin decays.
fn act(ball: Flight, velocity: vec3f, spin: vec3f) -> vec4f {
    let through_air = velocity - ball.wind;
    let across = cross(spin, through_air);
    let speed = length(through_air) + 1e-12;
    let swirl = length(across) + 1e-12;
    let skin = swirl * ball.radius;
    let place = min(vec2f(speed / (speed + ball.middle_speed), skin / (skin + speed * speed * MIDDLE_SPIN)) * (SIDE - 1), vec2f(SIDE - 1.001));
    let cell = u32(place.x) * SIDE + u32(place.y);
    let near = mix(table[cell], table[cell + 1], fract(place.y));
    let far = mix(table[cell + SIDE], table[cell + SIDE + 1], fract(place.y));
    let coefficients = mix(near, far, fract(place.x)) * ball.tabled + vec2f(ball.drag, ball.lift);
    let lift = select(0.0, coefficients.y * speed * speed / swirl, swirl > speed * LEAST_SPIN);
    let acceleration = (across * lift - through_air * coefficients.x * speed) * ball.air_rate - vec3f(0.0, 0.0, ball.gravity);
    return vec4f(acceleration, ball.spin_rate * length(vec4f(spin * ball.radius, speed)));
}

fn time_to_ground(gap: f32, rise: f32, acceleration: f32) -> f32 {
    let discriminant = rise * rise - 2.0 * acceleration * gap;
    let root = sqrt(max(discriminant, 0.0));
    if rise < 0.0 {
        return select(1e30, 2.0 * gap / (root - rise), discriminant > 0.0);
    }
    return select(1e30, (rise + root) / -acceleration, acceleration < 0.0);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&flights) {
        return;
    }
    var ball = flights[id.x];
    for (var step = 0; step < STEPS_AT_ONCE && ball.done == 0.0; step++) {
        let start = ball;
        let a1 = act(ball, ball.velocity, ball.spin);
        let through_air = ball.velocity - ball.wind;
        let speed = length(through_air);
        let to_kink = (length(cross(ball.spin, through_air)) + LEAST_SPIN * speed) / ((length(ball.spin) + LEAST_SPIN) * ball.gravity + 1e-9);
        let longest = clamp(TURN_SHARE * to_kink, STEP_AT_KINK, LONGEST_STEP);
        let rate = ball.air_rate * speed + a1.w + 0.5 * sqrt(ball.air_rate * ball.gravity);
        let to_ground = time_to_ground(max(ball.position.z - ball.floor, 0.0), ball.velocity.z, a1.z);
        let dt = min(min(DRAG_SHARE / (rate + 1e-9), longest) * ball.stride, min(to_ground, ball.end_time - ball.t));

        let a2 = act(ball, ball.velocity + a1.xyz * dt / 2.0, ball.spin * (1.0 - a1.w * dt / 2.0));
        let middle_spin = ball.spin * (1.0 - a2.w * dt / 2.0);
        let a3 = act(ball, ball.velocity + a2.xyz * dt / 2.0, middle_spin);
        ball.spin -= middle_spin * a3.w * dt;
        ball.acceleration = act(ball, ball.velocity + a3.xyz * dt, ball.spin).xyz;
        ball.position += (ball.velocity + (a1 + a2 + a3).xyz * dt / 6.0) * dt;
        ball.velocity += ((a1 + 2.0 * (a2 + a3)).xyz + ball.acceleration) * dt / 6.0;

        if start.velocity.z > 0.0 && ball.velocity.z <= 0.0 && ball.apex < NO_APEX / 2.0 {
            let share = start.velocity.z / (start.velocity.z - ball.velocity.z);
            let bulge = dt * (share - 1.0) * (start.velocity.z * (share - 1.0) + ball.velocity.z * share);
            ball.apex = start.position.z + share * ((ball.position.z - start.position.z) * share * (3.0 - 2.0 * share) + bulge);
        }
        let is_time_up = dt >= ball.end_time - ball.t;
        ball.t = select(ball.t + dt, ball.end_time, is_time_up);
        ball.done = f32(is_time_up || (ball.velocity.z <= 0.0 && ball.position.z - ball.floor < LANDED) || !(dt > 0.0));
    }
    flights[id.x] = ball;
}
