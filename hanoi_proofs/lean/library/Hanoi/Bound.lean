/-!
# One-sided bounds

Each step of a proof replaces a proposition by a simpler one that bounds it from one side. In the
end, the bound is the answer of an automaton. Most parts of a claim need only one side, which lets a
step assume a condition, and lets a certificate be smaller.
-/
namespace Hanoi

/-- For the side `true`, `P` holds wherever `bound` holds. For `false`, it fails wherever `bound` fails. -/
def Bound (side : Bool) (bound P : Prop) : Prop :=
  match side with
  | true => bound → P
  | false => P → bound

namespace Bound
variable {side : Bool} {α : Type} {A B P Q : Prop}

theorem of_iff (same : P ↔ A) : Bound side A P := by
  cases side
  · exact same.mp
  · exact same.mpr

theorem trans (first : Bound side A B) (second : Bound side B P) : Bound side A P := by
  cases side
  · exact fun h => first (second h)
  · exact fun h => second (first h)

/-- Replaces the bound by an equivalent one. -/
theorem via (same : A ↔ B) (bound : Bound side B P) : Bound side A P :=
  (of_iff same.symm).trans bound

theorem holds (bound : Bound true True P) : P := bound trivial

theorem nothing_shown : Bound true False P := False.elim

theorem nothing_refuted : Bound false True P := fun _ => trivial

theorem of_implication (implies : A → P) : Bound true A P := implies

theorem implication (bound : Bound true A P) : A → P := bound

/-! ## Connectives -/

theorem not (bound : Bound (!side) A P) : Bound side (¬ A) (¬ P) := by
  cases side
  · exact fun no yes => no (bound yes)
  · exact fun no yes => no (bound yes)

theorem and (left : Bound side A P) (right : Bound side B Q) : Bound side (A ∧ B) (P ∧ Q) := by
  cases side
  · exact And.imp left right
  · exact And.imp left right

theorem or (left : Bound side A P) (right : Bound side B Q) : Bound side (A ∨ B) (P ∨ Q) := by
  cases side
  · exact Or.imp left right
  · exact Or.imp left right

theorem implies (left : Bound (!side) A P) (right : Bound side B Q) : Bound side (A → B) (P → Q) := by
  cases side
  · exact fun h yes => right (h (left yes))
  · exact fun h yes => right (h (left yes))

/-! ## Connectives that one operand settles -/

theorem and_settled (left : Bound side False P) : Bound side False (P ∧ Q) := by
  cases side
  · exact fun h => left h.left
  · exact False.elim

theorem or_settled (left : Bound side True P) : Bound side True (P ∨ Q) := by
  cases side
  · exact fun _ => trivial
  · exact fun h => Or.inl (left h)

theorem implies_settled (left : Bound (!side) False P) : Bound side True (P → Q) := by
  cases side
  · exact fun _ => trivial
  · exact fun _ yes => (left yes).elim

theorem and_settled_by_right (right : Bound side False Q) : Bound side False (P ∧ Q) :=
  (and_settled right).trans (of_iff And.comm)

theorem or_settled_by_right (right : Bound side True Q) : Bound side True (P ∨ Q) :=
  (or_settled right).trans (of_iff Or.comm)

theorem implies_settled_by_right (right : Bound side True Q) : Bound side True (P → Q) := by
  cases side
  · exact fun _ => trivial
  · exact fun h _ => right h

/-! ## Quantifiers -/

/--
A quantifier over values of some kind becomes one over the numbers that encode them. `guard` says
which numbers those are, and `both` is the product of the automata for the guard and for the body.
-/
theorem exists_code (Kind P : α → Prop) (encode : α → Nat) (guard body both : Nat → Prop)
    (guard_iff : ∀ x, guard x ↔ ∃ value, Kind value ∧ encode value = x)
    (both_iff : ∀ x, both x ↔ guard x ∧ body x)
    (bound : ∀ value, Kind value → Bound side (body (encode value)) (P value)) :
    Bound side (∃ x, both x) (∃ value, Kind value ∧ P value) := by
  cases side
  · intro ⟨value, kind, holds⟩
    have guarded := (guard_iff _).mpr ⟨value, kind, rfl⟩
    exact ⟨encode value, (both_iff _).mpr ⟨guarded, bound value kind holds⟩⟩
  · intro ⟨x, accepted⟩
    have ⟨guarded, answer⟩ := (both_iff x).mp accepted
    obtain ⟨value, kind, rfl⟩ := (guard_iff x).mp guarded
    exact ⟨value, kind, bound value kind answer⟩

/-! ## Rewriting -/

theorem rewrite (context : α → Prop) {old new : α} (same : old = new) :
    Bound side (context new) (context old) :=
  of_iff (same ▸ Iff.rfl)

theorem split (context : α → Prop) (test : Prop) {decision : Decidable test} (yes no : α) :
    Bound side ((test ∧ context yes) ∨ (¬ test ∧ context no)) (context (@ite α test decision yes no)) := by
  apply of_iff
  by_cases holds : test <;> simp [holds]

/-- A rule may need a condition. On the side `true`, the condition has to be shown. -/
theorem assume_true (bound : Q → Bound true A P) : Bound true (Q ∧ A) P :=
  fun h => bound h.left h.right

/-- On the side `false`, nothing is known where the condition fails. -/
theorem assume_false (bound : Q → Bound false A P) : Bound false (Q → A) P :=
  fun holds condition => bound condition holds

/-- A rule may bring in a new variable. On the side `true`, some value of it has to work. -/
theorem choose_true {Kind A : α → Prop} (bound : ∀ x, Kind x → Bound true (A x) P) :
    Bound true (∃ x, Kind x ∧ A x) P :=
  fun ⟨x, kind, holds⟩ => bound x kind holds

/-- On the side `false`, `P` fails if any value of the new variable shows that it does. -/
theorem choose_false {Kind A : α → Prop} (bound : ∀ x, Kind x → Bound false (A x) P) :
    Bound false (∀ x, Kind x → A x) P :=
  fun holds x kind => bound x kind holds

end Bound
end Hanoi
