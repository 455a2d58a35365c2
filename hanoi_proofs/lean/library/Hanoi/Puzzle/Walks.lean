import Hanoi.Puzzle.Moves
/-!
# Moves and paths, from the largest disk down

Proofs about distances go by induction on the largest disk. So they use *reversed* states, which
list the peg of the largest disk first. This file gives the move rule and paths for reversed states.
-/
namespace Hanoi.Puzzle

/-- The peg that is neither `p` nor `q`. If the two are the same, it is that peg. -/
def third : Peg → Peg → Peg
  | .a, .b | .b, .a => c
  | .a, .c | .c, .a => b
  | .b, .c | .c, .b => a
  | p, _ => p

@[simp] theorem third_self (p : Peg) : third p p = p := by
  cases p <;> rfl

theorem third_comm (p q : Peg) : third p q = third q p := by
  cases p <;> cases q <;> rfl

@[simp] theorem third_third (p q : Peg) : third p (third p q) = q := by
  cases p <;> cases q <;> rfl

@[simp] theorem third_third_right (p q : Peg) : third q (third p q) = p := by
  rw [third_comm p q, third_third]

@[simp] theorem third_third_left (p q : Peg) : third (third p q) q = p := by
  rw [third_comm, third_third_right]

@[simp] theorem third_eq_left {p q : Peg} : third p q = p ↔ p = q := by
  cases p <;> cases q <;> decide

@[simp] theorem third_eq_right {p q : Peg} : third p q = q ↔ p = q := by
  cases p <;> cases q <;> decide

@[simp] theorem left_eq_third {p q : Peg} : p = third p q ↔ p = q :=
  eq_comm.trans third_eq_left

@[simp] theorem right_eq_third {p q : Peg} : q = third p q ↔ p = q :=
  eq_comm.trans third_eq_right

/-- Every peg is one of two different pegs, or the third. -/
theorem peg_cases {p q : Peg} (different : p ≠ q) (r : Peg) : p = r ∨ q = r ∨ third p q = r := by
  revert different
  cases p <;> cases q <;> cases r <;> decide

theorem eq_third_iff {p q r : Peg} (different : p ≠ q) : r = third p q ↔ r ≠ p ∧ r ≠ q := by
  revert different
  cases p <;> cases q <;> cases r <;> decide

/-- One legal move between reversed states. -/
inductive Step : List Peg → List Peg → Prop
  /-- The largest disk moves while all others are on the third peg. -/
  | largest {p q : Peg} (n : Nat) (different : p ≠ q) :
      Step (p :: List.replicate n (third p q)) (q :: List.replicate n (third p q))
  /-- The largest disk does not hinder a move of a smaller one. -/
  | smaller (p : Peg) {s t : List Peg} (step : Step s t) : Step (p :: s) (p :: t)

theorem Step.length_eq {s t : List Peg} (step : Step s t) : t.length = s.length := by
  induction step <;> simp [*]

theorem Step.symm {s t : List Peg} (step : Step s t) : Step t s := by
  induction step with
  | @largest p q n different => exact third_comm q p ▸ Step.largest n different.symm
  | smaller p _ ih => exact ih.smaller p

theorem Step.append {s t : List Peg} (step : Step s t) (larger : List Peg) : Step (larger ++ s) (larger ++ t) := by
  induction larger with
  | nil => exact step
  | cons p _ ih => exact ih.smaller p

theorem Step.mem_neighbours {s t : List Peg} (step : Step s t) : t.reverse ∈ neighbours s.reverse := by
  rw [mem_neighbours_iff_append]
  induction step with
  | @largest p q n different =>
    have ⟨not_source, not_target⟩ := (eq_third_iff different).mp rfl
    refine ⟨p, q, List.replicate n (third p q), [], different, ?_⟩
    simp [not_source.symm, not_target.symm]
  | smaller largest _ ih =>
    obtain ⟨p, q, smaller, larger, different, source_free, target_free, before, afterwards⟩ := ih
    refine ⟨p, q, smaller, larger ++ [largest], different, source_free, target_free, ?_⟩
    simp [before, afterwards]

/-- `Step` is the move rule of the definitions. -/
theorem step_iff {s t : State} : Step s.reverse t.reverse ↔ t ∈ neighbours s := by
  constructor
  · intro step
    simpa using step.mem_neighbours
  · intro neighbour
    obtain ⟨p, q, smaller, larger, different, source_free, target_free, rfl, rfl⟩ :=
      mem_neighbours_iff_append.mp neighbour
    have gathered : smaller.reverse = List.replicate smaller.length (third p q) := by
      refine List.eq_replicate_iff.mpr ⟨List.length_reverse, fun r present => ?_⟩
      rw [List.mem_reverse] at present
      exact (eq_third_iff different).mpr ⟨fun same => source_free (same ▸ present),
        fun same => target_free (same ▸ present)⟩
    simpa [gathered] using (Step.largest smaller.length different).append larger.reverse

/-- `Walk s t k` says that some `k` moves lead from the reversed state `s` to the reversed state `t`. -/
inductive Walk : List Peg → List Peg → Nat → Prop
  | stay (s : List Peg) : Walk s s 0
  | move {s next t : List Peg} {k : Nat} (step : Step s next) (rest : Walk next t k) : Walk s t (k + 1)

variable {s t u : List Peg} {j k : Nat}

theorem Step.walk (step : Step s t) : Walk s t 1 :=
  .move step (.stay t)

theorem Walk.trans (first : Walk s u j) (second : Walk u t k) : Walk s t (j + k) := by
  induction first with
  | stay => simpa using second
  | move step _ ih =>
    rw [Nat.add_right_comm]
    exact .move step (ih second)

theorem Walk.symm (walk : Walk s t k) : Walk t s k := by
  induction walk with
  | stay => exact .stay _
  | move step _ ih => exact ih.trans step.symm.walk

/-- A walk stays legal when a larger disk lies on `p`. -/
theorem Walk.above (walk : Walk s t k) (p : Peg) : Walk (p :: s) (p :: t) k := by
  induction walk with
  | stay => exact .stay _
  | move step _ ih => exact .move (step.smaller p) ih

theorem Walk.eq_of_zero (walk : Walk s t 0) : s = t := by
  cases walk
  rfl

theorem Walk.first_step (walk : Walk s t (k + 1)) : ∃ next, Step s next ∧ Walk next t k := by
  cases walk with
  | move step rest => exact ⟨_, step, rest⟩

theorem Walk.length_eq (walk : Walk s t k) : s.length = t.length := by
  induction walk with
  | stay => rfl
  | move step _ ih => rw [← step.length_eq, ih]

/-- There is a walk of `k` moves exactly if the list of paths of `k` moves is not empty. -/
theorem walk_iff {s t : State} : Walk s.reverse t.reverse k ↔ paths s t k ≠ [] := by
  induction k generalizing s with
  | zero =>
    suffices Walk s.reverse t.reverse 0 ↔ s.reverse = t.reverse by simpa [paths]
    exact ⟨Walk.eq_of_zero, fun same => same ▸ .stay _⟩
  | succ k ih =>
    suffices Walk s.reverse t.reverse (k + 1) ↔ ∃ next ∈ neighbours s, paths next t k ≠ [] by simpa [paths]
    constructor
    · intro walk
      obtain ⟨next, step, rest⟩ := walk.first_step
      rw [← next.reverse_reverse] at step rest
      exact ⟨next.reverse, step_iff.mp step, ih.mp rest⟩
    · intro ⟨next, neighbour, rest⟩
      exact .move (step_iff.mpr neighbour) (ih.mpr rest)

end Hanoi.Puzzle
