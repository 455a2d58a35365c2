import Hanoi.Puzzle.ShortestPaths
/-!
# Versions of the puzzle's words that the kernel can evaluate

`distance` is defined as a least length, which cannot be evaluated, and the words for shortest paths
rest on it. Each function here is equal to the word of the same name. So a claim about particular
states is proved by rewriting with these equations, and then `decide +kernel`.
-/
namespace Hanoi.Quick
open Puzzle

/-! ## Neighbours -/

/-- The states that one legal move leads to, found without fractions. -/
def neighbours (s : State) : List State :=
  pegs.flatMap fun p => (pegs.filter fun q => s.idxOf p < s.idxOf q).map fun q => s.set (s.idxOf p) q

theorem neighbours_eq : Hanoi.neighbours = Quick.neighbours := by
  funext s
  simp only [Hanoi.neighbours, neighbours, canMove_iff_idxOf, after_eq_set]

/-! ## Distance -/

/-- The distance by its formula. It can be evaluated only for states that have the same disks. -/
noncomputable def distance (s t : State) : Number :=
  if s.length = t.length then (steps s t : Nat) else Hanoi.distance s t

theorem distance_eq : Hanoi.distance = Quick.distance := by
  funext s t
  rw [distance]
  split
  next length => exact distance_eq_steps length
  next => rfl

/-! ## Shortest paths -/

/--
`forceState s next` is `next s`, but the kernel evaluates `s` first. Otherwise each state of a path
would be a term that holds all the moves before it.
-/
def forceState {α : Type} : State → (State → α) → α
  | [], next => next []
  | .a :: larger, next => forceState larger fun rest => next (a :: rest)
  | .b :: larger, next => forceState larger fun rest => next (b :: rest)
  | .c :: larger, next => forceState larger fun rest => next (c :: rest)

@[simp] theorem forceState_eq {α : Type} (s : State) (next : State → α) : forceState s next = next s := by
  induction s generalizing next with
  | nil => rfl
  | cons p larger ih => cases p <;> exact ih _

/-- The neighbours of `s` from which `t` is `k` moves away. -/
def neighboursAt (s t : State) (k : Nat) : List State := (neighbours s).filter fun u => steps u t = k

theorem neighboursAt_eq {s t : State} {k : Nat} (apart : steps s t = k + 1) :
    neighboursAt s t k = nearerNeighbours s t := by
  simp [neighboursAt, nearerNeighbours, neighbours_eq, apart]

/-- The path to `t` from a state that is `k` moves away, which always takes the first nearer neighbour. -/
def descend (t : State) : Nat → State → Path
  | 0, s => [s]
  | k + 1, s => s :: forceState ((neighboursAt s t k).headD s) (descend t k)

theorem descend_eq {s t : State} {k : Nat} (length : s.length = t.length) (apart : steps s t = k) :
    descend t k s = Hanoi.shortest_path s t := by
  induction k generalizing s with
  | zero => simp [eq_of_steps_eq_zero length apart, descend, Hanoi.shortest_path, shortest_paths_self, item]
  | succ k ih =>
    have different : s ≠ t := fun same => by simp [same] at apart
    obtain ⟨u, others, listed⟩ := List.exists_cons_of_ne_nil (nearerNeighbours_ne_nil length different)
    have nearer : u ∈ nearerNeighbours s t := by simp [listed]
    have falls := (mem_nearerNeighbours.mp nearer).right
    have rest := ih ((length_of_mem_nearerNeighbours nearer).trans length) (by omega)
    rw [Hanoi.shortest_path, shortest_paths_eq_map length different, descend, neighboursAt_eq apart, listed]
    simp [item, rest]

/-- One path for each nearer neighbour. The kernel works out only as much of a path as it needs. -/
def shortest_paths (s t : State) : List Path :=
  forceState s fun s =>
  forceState t fun t =>
    if s.length = t.length then
      match steps s t with
      | 0 => [[s]]
      | k + 1 => (neighboursAt s t k).map fun u => s :: forceState u (descend t k)
    else
      []

theorem shortest_paths_eq : Hanoi.shortest_paths = Quick.shortest_paths := by
  funext s t
  simp only [shortest_paths, forceState_eq]
  split
  next length =>
    split
    next zero => rw [← eq_of_steps_eq_zero length zero, shortest_paths_self]
    next k apart =>
      have different : s ≠ t := fun same => by simp [same] at apart
      rw [shortest_paths_eq_map length different, neighboursAt_eq apart]
      refine List.map_congr_left fun u nearer => ?_
      have falls := (mem_nearerNeighbours.mp nearer).right
      rw [descend_eq ((length_of_mem_nearerNeighbours nearer).trans length) (by omega)]
  next length => exact shortest_paths_eq_nil length

/-- The first of the shortest paths. -/
def shortest_path (s t : State) : Path := item (shortest_paths s t) 0

theorem shortest_path_eq : Hanoi.shortest_path = Quick.shortest_path := by
  funext s t
  rw [Hanoi.shortest_path, shortest_path, shortest_paths_eq]

/-- The number of shortest paths. Counting them takes only the first move of each. -/
def count_shortest_paths (s t : State) : Number := len (shortest_paths s t)

theorem count_shortest_paths_eq : Hanoi.count_shortest_paths = Quick.count_shortest_paths := by
  funext s t
  rw [Hanoi.count_shortest_paths, count_shortest_paths, shortest_paths_eq]

end Hanoi.Quick
