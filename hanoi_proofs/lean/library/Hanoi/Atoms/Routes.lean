import Hanoi.Atoms.Codes
import Hanoi.Puzzle.Distance
/-!
# The distance, worked out from the largest disk down

Once two states have differed in a disk, there are two routes between them: that disk moves once, or
twice. On each route, the smaller disks of each state must be gathered on some peg. Each further disk
changes those pegs and adds to the cost, in a way that an automaton can follow.
-/
namespace Hanoi.Atoms
open Puzzle

/-- What is known of a route after some of the largest disks. -/
structure Route where
  /-- The peg on which the remaining disks of the first state must be gathered. -/
  first : Peg
  /-- The peg on which the remaining disks of the second state must be gathered. -/
  second : Peg
  /-- The moves so far, in units of `2 ^ m`, where `m` disks remain. -/
  cost : Nat

/-- The route after one more disk, which lies on `p` in the first state and on `q` in the second. -/
def Route.next (route : Route) (p q : Peg) : Route where
  first := third p route.first
  second := third q route.second
  cost := 2 * route.cost + (if p = route.first then 0 else 1) + (if q = route.second then 0 else 1)

/-- The length of a route, if the remaining disks form the reversed states `s` and `t`. -/
def Route.total (route : Route) (s t : List Peg) : Nat :=
  route.cost * 2 ^ s.length + toTower s route.first + 1 + toTower t route.second

theorem Route.total_next (route : Route) (p q : Peg) {s t : List Peg} (length : s.length = t.length) :
    (route.next p q).total s t = route.total (p :: s) (q :: t) := by
  have doubled : route.cost * 2 ^ (t.length + 1) = 2 * route.cost * 2 ^ t.length := by
    rw [Nat.pow_succ]
    ac_rfl
  simp only [total, next, toTower_cons, List.length_cons, length, doubled, Nat.add_mul]
  split <;> split <;> omega

/-- What is known of two states after some of their largest disks. -/
inductive Progress
  | equal
  | parted (once twice : Route)

/-- What is known after one more disk, which lies on `p` in the first state and on `q` in the second. -/
def Progress.next : Progress → Peg → Peg → Progress
  | equal, p, q => if p = q then equal else parted ⟨third p q, third p q, 0⟩ ⟨q, p, 1⟩
  | parted once twice, p, q => parted (once.next p q) (twice.next p q)

/-- The distance, if the remaining disks form the reversed states `s` and `t`. -/
def Progress.total : Progress → List Peg → List Peg → Nat
  | equal, s, t => between s t
  | parted once twice, s, t => min (once.total s t) (twice.total s t)

theorem Progress.total_next (progress : Progress) (p q : Peg) {s t : List Peg} (length : s.length = t.length) :
    (progress.next p q).total s t = progress.total (p :: s) (q :: t) := by
  cases progress with
  | equal =>
    by_cases same : p = q
    · simp [next, total, between, same]
    · simp [next, total, between, same, Route.total, movingOnce, movingTwice, Nat.add_comm (2 ^ s.length)]
  | parted once twice => simp [next, total, Route.total_next, length]

/-- What is known after all the digits of two codes. -/
def progress (x y : Nat) : Progress :=
  if x + y = 0 then .equal else (progress (x / 3) (y / 3)).next (lastPeg x) (lastPeg y)
termination_by x + y
decreasing_by omega

theorem progress_zero : progress 0 0 = .equal := by
  rw [progress, if_pos rfl]

theorem progress_step (x y : Nat) : progress x y = (progress (x / 3) (y / 3)).next (lastPeg x) (lastPeg y) := by
  by_cases zero : x + y = 0
  · obtain ⟨rfl, rfl⟩ := Nat.add_eq_zero_iff.mp zero
    simp [progress_zero, Progress.next]
  · rw [progress, if_neg zero]

theorem total_progress {s t : State} {restOfS restOfT : List Peg} (length : s.length = t.length)
    (rest_length : restOfS.length = restOfT.length) :
    (progress (code s) (code t)).total restOfS restOfT = between (s.reverse ++ restOfS) (t.reverse ++ restOfT) := by
  induction s generalizing t restOfS restOfT with
  | nil => simp [List.eq_nil_of_length_eq_zero length.symm, code, progress_zero, Progress.total]
  | cons p s ih =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    rw [progress_step, code_cons_div, code_cons_div, lastPeg_code_cons, lastPeg_code_cons]
    rw [Progress.total_next _ p q rest_length, ih (by simpa using length) (by simpa using rest_length)]
    simp

/-- The distance between the states with the codes `x` and `y`. -/
def codeDistance (x y : Nat) : Nat := (progress x y).total [] []

theorem codeDistance_eq_steps {s t : State} (length : s.length = t.length) :
    codeDistance (code s) (code t) = steps s t := by
  simp [codeDistance, steps, total_progress length]

end Hanoi.Atoms
