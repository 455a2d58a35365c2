import Hanoi.Puzzle.Formula
/-!
# The distance between two states

Two states with the same disks have a least length of path, and the formula gives it.
-/
namespace Hanoi.Puzzle

/-- The distance between two states of the same length, as a natural number. -/
def steps (s t : State) : Nat := between s.reverse t.reverse

variable {s t u : State} {k : Nat}

theorem length_eq_of_paths (found : paths s t k ≠ []) : s.length = t.length := by
  simpa using (walk_iff.mpr found).length_eq

theorem steps_le_of_paths (found : paths s t k ≠ []) : steps s t ≤ k :=
  (walk_iff.mpr found).between_le

theorem paths_eq_nil_of_lt (short : k < steps s t) : paths s t k = [] :=
  Decidable.byContradiction fun found => Nat.not_le_of_lt short (steps_le_of_paths found)

theorem walk_steps (length : s.length = t.length) : Walk s.reverse t.reverse (steps s t) :=
  walk_between (by simpa using length)

theorem paths_steps_ne_nil (length : s.length = t.length) : paths s t (steps s t) ≠ [] :=
  walk_iff.mp (walk_steps length)

/-- Two states with the same disks have a least length of path. -/
theorem isLeastLength_steps (length : s.length = t.length) : IsLeastLength s t (steps s t) :=
  ⟨paths_steps_ne_nil length, fun _ => paths_eq_nil_of_lt⟩

/-- The formula gives the distance. -/
theorem distance_eq_steps (length : s.length = t.length) : distance s t = (steps s t : Number) := by
  have ⟨found, least⟩ := Classical.epsilon_spec ⟨_, isLeastLength_steps length⟩
  refine congrArg Nat.cast (Nat.le_antisymm ?_ (steps_le_of_paths found))
  exact Nat.le_of_not_lt fun shorter => paths_steps_ne_nil length (least _ shorter)

/-! ## The distance is a metric -/

@[simp] theorem steps_self (s : State) : steps s s = 0 :=
  between_self _

theorem eq_of_steps_eq_zero (length : s.length = t.length) (zero : steps s t = 0) : s = t :=
  List.reverse_inj.mp (zero ▸ walk_steps length).eq_of_zero

theorem steps_comm (length : s.length = t.length) : steps s t = steps t s :=
  Nat.le_antisymm (walk_steps length.symm).symm.between_le (walk_steps length).symm.between_le

theorem steps_triangle (first : s.length = u.length) (second : u.length = t.length) :
    steps s t ≤ steps s u + steps u t :=
  ((walk_steps first).trans (walk_steps second)).between_le

theorem steps_le_of_mem_neighbours (neighbour : u ∈ neighbours s) (length : s.length = t.length) :
    steps s t ≤ steps u t + 1 :=
  (step_iff.mpr neighbour).between_le (by simpa using length)

end Hanoi.Puzzle
