/* The state graph for Spin: N disks on four pegs, from the tower on peg 0.
   A move is one step, after which the counter is 0 again, so Spin stores exactly 4^N states. */

byte peg[N];
byte d;

/* Between two pegs at most one move is legal: the smallest disk on either goes across. */
inline between(p, q) {
    d_step {
        do
        :: d < N && peg[d] != p && peg[d] != q -> d++
        :: else -> break
        od;
        if
        :: d < N -> peg[d] = p + q - peg[d]
        :: else
        fi;
        d = 0
    }
}

active proctype player() {
    do
    :: between(0, 1)
    :: between(0, 2)
    :: between(0, 3)
    :: between(1, 2)
    :: between(1, 3)
    :: between(2, 3)
    od
}
