"""Measures what the binding adds: `python benches/binding.py`, with the package installed."""

import threading
import time
import timeit

import kicklab


def microseconds(call, number=20_000):
    timer = timeit.Timer(call, timer=time.process_time)
    return min(timer.repeat(5, number)) / number * 1e6


def seconds_for_two_runs(threads):
    def work():
        for _ in range(2 // threads):
            kicklab.run("free-kick")

    workers = [threading.Thread(target=work) for _ in range(threads)]
    start = time.perf_counter()
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    return time.perf_counter() - start


simulation = kicklab.Simulation("drop-test")
ball = simulation.balls[0]
print(f"advance, with no step to take: {microseconds(lambda: simulation.advance(0.0)):.2f} µs")
print(f"reading {len(ball.nodes)} nodes: {microseconds(lambda: ball.nodes):.2f} µs")
print(f"reading a position: {microseconds(lambda: ball.position):.2f} µs")
scene = kicklab.Scene("flight")
for name, call, number in [
    ("setting a key", lambda: scene.update({"launch.speed": 28}), 5000),
    ("results of a flight", lambda: kicklab.results(scene, until="flight"), 5000),
    ("a sweep of one flight", lambda: kicklab.sweep(scene, until="flight"), 200),
    ("a run of a flight", lambda: kicklab.run(scene), 200),
]:
    print(f"{name}: {microseconds(call, number):.1f} µs")
one, two = (min(seconds_for_two_runs(threads) for _ in range(5)) for threads in (1, 2))
print(f"two runs on two threads: {one / two:.2f} times as fast as on one")
