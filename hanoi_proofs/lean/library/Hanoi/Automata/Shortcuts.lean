import Hanoi.Bound
/-!
# Operations that need no automaton

An operand is `True` or `False`, both operands are the same, or a quantifier's variable does not occur.
Each lemma has the result on its left, and takes its proposition explicitly, so that it is quick to apply.
-/
namespace Hanoi.Automata.Shortcut

theorem not_true : False ↔ ¬ True := by simp

theorem not_false : True ↔ ¬ False := by simp

variable (P : Prop)

theorem true_and : P ↔ True ∧ P := by simp

theorem false_and : False ↔ False ∧ P := by simp

theorem and_true : P ↔ P ∧ True := by simp

theorem and_false : False ↔ P ∧ False := by simp

theorem and_self : P ↔ P ∧ P := by simp

theorem true_or : True ↔ True ∨ P := by simp

theorem false_or : P ↔ False ∨ P := by simp

theorem or_true : True ↔ P ∨ True := by simp

theorem or_false : P ↔ P ∨ False := by simp

theorem or_self : P ↔ P ∨ P := by simp

theorem true_implies : P ↔ (True → P) := by simp

theorem false_implies : True ↔ (False → P) := by simp

theorem implies_true : True ↔ (P → True) := by simp

theorem implies_self : True ↔ (P → P) := by simp

theorem implies_false {P N : Prop} (negation : N ↔ ¬ P) : N ↔ (P → False) := negation

theorem exists_unused (side : Bool) (P : Prop) : Bound side P (∃ _ : Nat, P) :=
  Bound.of_iff ⟨fun ⟨_, holds⟩ => holds, fun holds => ⟨0, holds⟩⟩

end Hanoi.Automata.Shortcut
