"""Correct solvers in the styles of tutorials. The docstring of each is its call."""

import sys
import threading
from collections import deque


def _moves(n, source="A", spare="B", target="C"):
    if n:
        yield from _moves(n - 1, source, target, spare)
        yield n, source, target
        yield from _moves(n - 1, spare, source, target)


def _make(n, stacks, move):
    for _, source, target in _moves(n, 0, 1, 2):
        move(stacks[source], stacks[target])


def by_pop(n, first, second, third):
    """by_pop({n}, *{stacks})"""
    _make(n, [first, second, third], lambda p, q: q.append(p.pop()))


def by_unbound_methods(n, stacks):
    """by_unbound_methods({n}, {stacks})"""
    _make(n, stacks, lambda p, q: list.insert(q, len(q), list.pop(p)))


def by_adding_first(n, stacks):
    """by_adding_first({n}, {stacks})"""

    def move(p, q):
        q += p[-1:]
        del p[-1]

    _make(n, stacks, move)


def by_slices(n, stacks):
    """by_slices({n}, {stacks})"""

    def move(p, q):
        p[:], q[len(q) :] = p[:-1], p[-1:]

    _make(n, stacks, move)


def by_new_lists(n, stacks):
    """by_new_lists({n}, {stacks})"""
    for _, p, q in _moves(n, 0, 1, 2):
        stacks[q] = [*stacks[q], stacks[p][-1]]
        stacks[p] = stacks[p][:-1]


def by_name(n, pegs):
    """by_name({n}, dict(zip("ABC", {stacks})))"""
    [pegs[q].append(pegs[p].pop()) for _, p, q in _moves(n)]


def with_the_top_in_front(n, stacks):
    """with_the_top_in_front({n}, {stacks})"""
    for stack in stacks:
        stack.reverse()
    _make(n, stacks, lambda p, q: q.insert(0, p.pop(0)))


def with_a_base(n, stacks):
    """with_a_base({n}, {stacks})"""
    for stack in stacks:
        stack.insert(0, float("inf"))
    _make(n, stacks, lambda p, q: q.append(p.pop()))


def with_a_copy_for_each_peg(n, source, target, spare):
    """with_a_copy_for_each_peg({n}, {stacks}[0], {stacks}[2], {stacks}[1])"""
    by_pop(n, source, spare, target)


def in_a_thread(n, stacks):
    """in_a_thread({n}, {stacks})"""
    thread = threading.Thread(target=by_pop, args=(n, *stacks))
    thread.start()
    thread.join()
    sys.exit(0)


def by_trying_moves(n, stacks):
    """by_trying_moves({n}, {stacks})"""
    stacks[1].append(stacks[0].pop())
    stacks[0].append(stacks[1].pop())
    by_pop(n, *stacks)
    return list(_moves(n))


def by_emptying_the_stacks(stacks):
    """by_emptying_the_stacks({stacks})"""
    n = 0
    while stacks[0]:
        n = stacks[0].pop()
    return list(_moves(n))


def into_a_list(n, log):
    """into_a_list({n}, [])"""
    log += [f"{p} to {q}" for _, p, q in _moves(n)]
    return len(log)


def into_a_queue(n, *, counter, log):
    """into_a_queue({n}, counter=[], log=deque())"""
    for move in _moves(n):
        counter.append(1)
        deque.append(log, move)


def in_two_wordings(n):
    """in_two_wordings({n})"""
    for disk, p, q in _moves(n, 0, 1, 2):
        what = "the smallest ring" if disk == 1 else f"ring of width {disk}"
        print(f"Shift {what} from post {p} to post {q}")


def with_status_lines(n, source="A", spare="B", target="C"):
    """with_status_lines({n})"""
    if n:
        with_status_lines(n - 1, source, target, spare)
        print("ring", n, "from", source, "to", target)
        with_status_lines(n - 1, spare, source, target)
        print("That was all for this call.")


def with_a_trace(n, source="A", spare="B", target="C"):
    """with_a_trace({n})"""
    print(f"hanoi({n}, {source}, {target}, {spare})")
    if n:
        with_a_trace(n - 1, source, target, spare)
        print(f"Move disk {n} from {source} to {target}")
        with_a_trace(n - 1, spare, source, target)


def with_a_trace_of_arrows(n, source="A", spare="B", target="C"):
    """with_a_trace_of_arrows({n})"""
    if n:
        print(f"solve {n}: {source} -> {target}")
        with_a_trace_of_arrows(n - 1, source, target, spare)
        print(f"Move disk {n} from {source} to {target}")
        with_a_trace_of_arrows(n - 1, spare, source, target)


def with_each_move_twice(n):
    """with_each_move_twice({n})"""
    for disk, p, q in _moves(n):
        print(f"Moving disk {disk} from {p} to {q}...")
        print(f"Moved disk {disk} from {p} to {q}")


def with_pictures(n):
    """with_pictures({n})"""
    posts = [list(range(n, 0, -1)), [], []]
    for disk, p, q in _moves(n, 0, 1, 2):
        print(f"Disk {disk} goes from post {p + 1} to {'post' if posts[q] else 'empty post'} {q + 1}")
        posts[q].append(posts[p].pop())
        for level in reversed(range(n)):
            print(*(post[level] if level < len(post) else "|" for post in posts))


def with_states_only(n):
    """with_states_only({n})"""
    posts = [list(range(n, 0, -1)), [], []]
    for _, p, q in _moves(n, 0, 1, 2):
        posts[q].append(posts[p].pop())
        print(*posts)


def with_a_header_and_a_total(n):
    """with_a_header_and_a_total({n})"""
    print(f"Solving the Tower of Hanoi for {n} disks, from A to C")
    for step, (disk, p, q) in enumerate(_moves(n), 1):
        print(f"Step {step}: move disk {disk} from rod {p} to rod {q}")
    print(f"Done in {2**n - 1} moves")
    return n, 2**n - 1


def named(n, here, aside, there):
    """named({n}, "source", "buff", "destination")"""
    for disk, p, q in _moves(n, here, aside, there):
        print("ring", disk, "from", p, "to", q)


def named_by_parameters(n, from_rod, to_rod, aux_rod):
    """named_by_parameters({n}, "Pune", "Agra", "Delhi")"""
    named(n, from_rod, aux_rod, to_rod)


def named_by_default(n, p="X", q="Y", r="Z"):
    """named_by_default({n})"""
    return [move[1:] for move in _moves(n, p, q, r)]


def named_freely(n, p, q, r):
    """named_freely({n}, "red", "blue", "green")"""
    named(n, p, r, q)


def named_inside(n):
    """named_inside({n})"""
    named(n, "left", "depot", "right")
