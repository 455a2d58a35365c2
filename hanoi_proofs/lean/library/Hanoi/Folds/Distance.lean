import Hanoi.Folds.Words
/-!
# The distance on a move graph, as a fold

If the largest disk is on its goal peg, it stays there. Otherwise it goes there directly, or by way
of the third peg, and before each of its moves the smaller disks gather as a tower.
-/
namespace Hanoi.Folds
open Puzzle (third)

/-- Arcs lead from every peg to every other. -/
abbrev Connected (arcs : Arcs) : Prop :=
  ∀ p ∈ pegs, ∀ q ∈ pegs, p ≠ q → (p, q) ∈ arcs ∨ ((p, third p q) ∈ arcs ∧ (third p q, q) ∈ arcs)

/--
The length of the best route on which the largest disk goes from `x` to `y`. The other arguments are
distances for the smaller disks: from start to goal, from the start to each tower, from tower to
tower, and from each tower to the goal.
-/
def route (arcs : Arcs) (x y : Peg)
    (stay : Nat) (out : Peg → Nat) (across : Peg → Peg → Nat) (back : Peg → Nat) : Nat :=
  if x = y then stay
  else if (x, y) ∉ arcs then out y + across y x + back x + 2
  else if (x, third x y) ∈ arcs ∧ (third x y, y) ∈ arcs then
    min (out (third x y) + back (third x y) + 1) (out y + across y x + back x + 2)
  else out (third x y) + back (third x y) + 1

def steps (arcs : Arcs) : Nat → Word → Word → Nat
  | 0, _, _ => 0
  | k + 1, s, t =>
    route arcs (s k) (t k) (steps arcs k s t) (fun p => steps arcs k s (constant p))
      (fun p q => steps arcs k (constant p) (constant q)) (fun p => steps arcs k (constant p) t)

variable {arcs : Arcs} {s t : Word} {u v w : State} {p q : Peg} {j k m : Nat}

theorem steps_eq_zero (equal : first k s = first k t) : steps arcs k s t = 0 := by
  induction k with
  | zero => rfl
  | succ k ih =>
    have ⟨smaller, same_peg⟩ := first_succ_inj.mp equal
    rw [steps, route, if_pos same_peg, ih smaller]

/-! ## Walks -/

/-- Some `m` moves along the arcs lead from `u` to `v`. -/
def Walk (arcs : Arcs) (u v : State) (m : Nat) : Prop := paths_along arcs u v m ≠ []

theorem walk_zero : Walk arcs u v 0 ↔ u = v := by
  simp [Walk, paths_along]

theorem walk_succ : Walk arcs u v (m + 1) ↔ ∃ p q, CanMoveAlong arcs u p q ∧ Walk arcs (after u p q) v m := by
  simp [Walk, paths_along, neighbours_along, List.flatMap_map, and_assoc]

theorem ne_of_canMove (legal : CanMove u p q) : p ≠ q :=
  (canMove_iff_append.mp legal).left

theorem Walk.trans (one : Walk arcs u v j) (other : Walk arcs v w m) : Walk arcs u w (j + m) := by
  induction j generalizing u with
  | zero => simpa [walk_zero.mp one] using other
  | succ j ih =>
    have ⟨p, q, legal, rest⟩ := walk_succ.mp one
    rw [Nat.add_right_comm]
    exact walk_succ.mpr ⟨p, q, legal, ih rest⟩

/-- A walk stays legal when a larger disk lies on `x`. -/
theorem Walk.above (walk : Walk arcs u v m) (x : Peg) : Walk arcs (u ++ [x]) (v ++ [x]) m := by
  induction m generalizing u with
  | zero => rw [walk_zero, walk_zero.mp walk]
  | succ m ih =>
    have ⟨p, q, ⟨arc, legal⟩, rest⟩ := walk_succ.mp walk
    refine walk_succ.mpr ⟨p, q, ⟨arc, (canMove_add_largest (ne_of_canMove legal)).mpr (.inl legal)⟩, ?_⟩
    rw [after_add_largest legal]
    exact ih rest

/-- The largest disk moves while the others are a tower on the third peg. -/
theorem walk_largest (k : Nat) (arc : (p, q) ∈ arcs) (different : p ≠ q) :
    Walk arcs (first k (constant (third p q)) ++ [p]) (first k (constant (third p q)) ++ [q]) 1 := by
  have free : p ∉ first k (constant (third p q)) ∧ q ∉ first k (constant (third p q)) := by
    simp [first_constant, different]
  have legal := (canMove_add_largest different).mpr (.inr ⟨free, rfl⟩)
  exact walk_succ.mpr ⟨p, q, ⟨arc, legal⟩, walk_zero.mpr (after_append free.left)⟩

/-! ## There is a walk of that length -/

theorem walk_steps (connected : Connected arcs) (k : Nat) (s t : Word) :
    Walk arcs (first k s) (first k t) (steps arcs k s t) := by
  induction k generalizing s t with
  | zero => exact walk_zero.mpr rfl
  | succ k ih =>
    rw [first_succ, first_succ, steps, route]
    generalize s k = x, t k = y
    split
    next same_peg => exact same_peg ▸ (ih s t).above x
    next different =>
      have direct (arc : (x, y) ∈ arcs) :=
        (((ih s _).above x).trans (walk_largest k arc different)).trans ((ih _ t).above y)
      have around (arc : (x, third x y) ∈ arcs ∧ (third x y, y) ∈ arcs) :=
        have away := Puzzle.third_third x y ▸ walk_largest k arc.left (by simpa using different)
        have home := Puzzle.third_third_left x y ▸ walk_largest k arc.right (by simpa using different)
        (((((ih s _).above x).trans away).trans ((ih _ _).above _)).trans home).trans ((ih _ t).above y)
      have some_way := connected x (mem_pegs x) y (mem_pegs y) different
      clear ih connected
      grind only [Nat.min_def]

/-! ## There is no shorter walk -/

/-- A move of a smaller disk shortens no route by more than 1. -/
theorem route_smaller {x y : Peg} {stay stay' : Nat} {out out' back : Peg → Nat} {across : Peg → Peg → Nat}
    (to_goal : stay ≤ stay' + 1) (to_towers : ∀ p, out p ≤ out' p + 1) :
    route arcs x y stay out across back ≤ route arcs x y stay' out' across back + 1 := by
  have := to_towers y
  have := to_towers (third x y)
  grind only [route, Nat.min_def]

/-- Nor does a move of the largest disk, by the triangle inequality for the smaller disks. -/
theorem route_largest (connected : Connected arcs) (arc : (p, q) ∈ arcs) (different : p ≠ q) (y : Peg)
    {across : Peg → Peg → Nat} {back : Peg → Nat}
    (zero : ∀ p, across p p = 0) (triangle : ∀ p q, back p ≤ across p q + back q) :
    route arcs p y (back (third p q)) (across (third p q)) across back ≤
      route arcs q y (back (third p q)) (across (third p q)) across back + 1 := by
  have := zero (third p q)
  have := triangle (third p q) p
  have := triangle p q
  have onwards := connected q (mem_pegs _) (third p q) (mem_pegs _) (by simpa using different)
  clear zero triangle connected
  rcases Puzzle.peg_cases different y with rfl | rfl | rfl
  all_goals
    simp [route, different, different.symm, arc, Puzzle.third_comm q p] at onwards ⊢
    grind only [Nat.min_def]

/-- If the fold is right for `k` disks, then with one disk more no move lowers it by more than 1. -/
theorem steps_le_moved (connected : Connected arcs)
    (least : ∀ {s t m}, Walk arcs (first k s) (first k t) m → steps arcs k s t ≤ m)
    (arc : (p, q) ∈ arcs) (different : p ≠ q) (legal : hasMoved s p q (k + 1)) :
    steps arcs (k + 1) s t ≤ steps arcs (k + 1) (moved s p q) t + 1 := by
  have walk := walk_steps connected k
  have next := first_moved (s := s) (k := k) different
  rw [steps, steps, moved_apply]
  by_cases made : hasMoved s p q k
  · have near (goal : Word) : steps arcs k s goal ≤ steps arcs k (moved s p q) goal + 1 := by
      refine least (walk_succ.mpr ⟨p, q, ⟨arc, (hasMoved_iff different).mp made⟩, ?_⟩)
      simpa [next, made] using walk (moved s p q) goal
    rw [if_neg (by simp [not_pending made])]
    exact route_smaller (near t) fun _ => near _
  · have now : pending s p q k ∧ s k = p := by simpa [hasMoved, made] using legal
    have congruent {one other : Word} (equal : first k one = first k other) : steps arcs k one = steps arcs k other :=
      funext fun _ => Nat.le_antisymm (least (equal ▸ walk other _)) (least (equal ▸ walk one _))
    rw [if_neg made] at next
    rw [if_pos now, now.right, congruent next, congruent (first_of_pending different now.left)]
    exact route_largest (across := fun p q => steps arcs k (constant p) (constant q))
      (back := fun p => steps arcs k (constant p) t) connected arc different (t k)
      (fun _ => steps_eq_zero rfl) (fun _ _ => least ((walk _ _).trans (walk _ _)))

theorem steps_le (connected : Connected arcs) (walk : Walk arcs (first k s) (first k t) m) : steps arcs k s t ≤ m := by
  induction k generalizing s t m with
  | zero => exact Nat.zero_le m
  | succ k least =>
    induction m generalizing s with
    | zero => exact Nat.le_of_eq (steps_eq_zero (walk_zero.mp walk))
    | succ m ih =>
      have ⟨p, q, ⟨arc, legal⟩, rest⟩ := walk_succ.mp walk
      have different := ne_of_canMove legal
      have made := (hasMoved_iff different).mpr legal
      have afterwards := ih (s := moved s p q) (by rwa [first_moved different, if_pos made])
      exact Nat.le_trans (steps_le_moved connected least arc different made) (Nat.succ_le_succ afterwards)

/-- The fold gives the distance. -/
theorem distance_along_first (connected : Connected arcs) (k : Nat) (s t : Word) :
    distance_along arcs (first k s) (first k t) = (steps arcs k s t : Number) := by
  have is_least : IsLeastLengthAlong arcs (first k s) (first k t) (steps arcs k s t) :=
    ⟨walk_steps connected k s t,
      fun _ shorter => Decidable.byContradiction fun found => Nat.not_le_of_lt shorter (steps_le connected found)⟩
  have ⟨found, least⟩ := Classical.epsilon_spec ⟨_, is_least⟩
  refine congrArg Nat.cast (Nat.le_antisymm ?_ (steps_le connected found))
  exact Nat.le_of_not_lt fun shorter => is_least.left (least _ shorter)

end Hanoi.Folds
