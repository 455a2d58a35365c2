import Hanoi.Folds.Refutation
/-!
# Invariants, and what follows from them over a range of sizes
-/
namespace Hanoi.Folds

/-- Each fact holds for all words and every number of disks. -/
def Always (arcs : Arcs) (facts : List Expr) : Prop := ∀ words k, ∀ fact ∈ facts, fact.Holds ⟨arcs, words, k⟩

theorem Always.size (arcs : Arcs) : Always arcs [.register .size] := by
  simp [Always, Expr.Holds, Expr.value, Register.value]

/-- Arguments that a fact survives a step, one for each case of the next letters. -/
inductive Cases
  | known (argument : Argument)
  | letter (position : Nat) (on_a on_b on_c : Cases)

noncomputable def Cases.cover (arcs : Arcs) (facts : List Expr) (fact : Expr) : Cases → Letters → Bool
  | .known argument, letters => fact.isKnown letters && argument.shows facts (fact.next arcs letters)
  | .letter position on_a on_b on_c, letters =>
    on_a.cover arcs facts fact ((position, a) :: letters) &&
    on_b.cover arcs facts fact ((position, b) :: letters) &&
    on_c.cover arcs facts fact ((position, c) :: letters)

variable {arcs : Arcs} {facts : List Expr} {fact goal : Expr}

theorem Cases.sound {cases : Cases} {letters : Letters} {point : Point} (right : letters.AreNext point)
    (accepted : cases.cover point.arcs facts fact letters) (hold : ∀ e ∈ facts, e.Holds point) :
    fact.Holds { point with size := point.size + 1 } := by
  induction cases generalizing letters with
  | known argument =>
    rw [cover, Bool.and_eq_true] at accepted
    rw [Expr.Holds, ← Expr.value_next right accepted.left]
    exact Argument.sound accepted.right hold
  | letter position _ _ _ on_a on_b on_c =>
    have longer : Letters.AreNext ((position, (Track.free position).word point.words point.size) :: letters) point := by
      intro other p found
      grind [right other p]
    simp only [cover, Bool.and_eq_true] at accepted
    cases next : (Track.free position).word point.words point.size <;> rw [next] at longer
    · exact on_a longer accepted.left.left
    · exact on_b longer accepted.left.right
    · exact on_c longer accepted.right

/-- The fact holds before any disk, and after a step from wherever all the `facts` hold. -/
def Lasts (arcs : Arcs) (facts : List Expr) (fact : Expr) : Prop :=
  ∃ cases : Cases, (decide (0 ≤ fact.value ⟨arcs, [], 0⟩) && cases.cover arcs facts fact []) = true

def EachLasts (arcs : Arcs) (facts : List Expr) : List Expr → Prop
  | [] => True
  | fact :: others => Lasts arcs facts fact ∧ EachLasts arcs facts others

theorem EachLasts.of_mem {new : List Expr} (each : EachLasts arcs facts new) (present : fact ∈ new) :
    Lasts arcs facts fact := by
  induction present with
  | head => exact each.left
  | tail _ _ ih => exact ih each.right

/-- The induction. -/
theorem Always.extend {new : List Expr} (earlier : Always arcs facts) (each : EachLasts arcs (new ++ facts) new) :
    Always arcs (new ++ facts) := by
  intro words k
  induction k using Nat.strongRecOn with | _ k ih
  refine List.forall_mem_append.mpr ⟨fun fact present => ?_, earlier words k⟩
  have ⟨cases, accepted⟩ := each.of_mem present
  rw [Bool.and_eq_true, decide_eq_true_eq, ← Expr.value_start arcs words] at accepted
  cases k with
  | zero => exact accepted.left
  | succ k =>
    exact Cases.sound (point := ⟨arcs, words, k⟩) Letters.none_are_wrong accepted.right (ih k (Nat.lt_succ_self k))

/-! ## Conclusions -/

def From (arcs : Arcs) (first : Nat) (goal : Expr) : Prop := ∀ words k, first ≤ k → goal.Holds ⟨arcs, words, k⟩

def Between (arcs : Arcs) (first last : Nat) (goal : Expr) : Prop :=
  ∀ words k, first ≤ k → k ≤ last → goal.Holds ⟨arcs, words, k⟩

abbrev atLeast (first : Nat) : Expr := .sub (.register .size) (.constant first)

abbrev atMost (last : Nat) : Expr := .sub (.constant last) (.register .size)

theorem Always.from (always : Always arcs facts) {first : Nat} (argument : Argument)
    (accepted : argument.shows (atLeast first :: facts) goal = true) : From arcs first goal := by
  refine fun words k from_first => Argument.sound accepted (List.forall_mem_cons.mpr ⟨?_, always words k⟩)
  simp only [Expr.Holds, Expr.value, Register.value]
  omega

theorem Always.between (always : Always arcs facts) {first last : Nat} (argument : Argument)
    (accepted : argument.shows (atLeast first :: atMost last :: facts) goal = true) : Between arcs first last goal := by
  refine fun words k from_first to_last => Argument.sound accepted ?_
  refine List.forall_mem_cons.mpr ⟨?_, List.forall_mem_cons.mpr ⟨?_, always words k⟩⟩
  all_goals
    simp only [Expr.Holds, Expr.value, Register.value]
    omega

theorem Between.join {first middle last : Nat} (low : Between arcs first middle goal)
    (high : Between arcs (middle + 1) last goal) : Between arcs first last goal :=
  fun words k from_first to_last =>
    if early : k ≤ middle then low words k from_first early else high words k (Nat.lt_of_not_le early) to_last

end Hanoi.Folds
