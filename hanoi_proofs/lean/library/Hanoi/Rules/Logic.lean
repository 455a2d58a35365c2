import Hanoi.Rules.Words
/-!
# Rules for connectives, truth values and pairs
-/
namespace Hanoi

variable {α β : Type}

namespace Equivalence

theorem not_not (P : Prop) : ¬ ¬ P ↔ P :=
  Classical.not_not

theorem both_ways (P Q : Prop) : (P ↔ Q) ↔ (P → Q) ∧ (Q → P) :=
  iff_iff_implies_and_implies

theorem unequal (x y : α) : x ≠ y ↔ ¬ x = y :=
  Iff.rfl

theorem equal_to_itself (x : α) : x = x ↔ True :=
  iff_true_intro rfl

theorem all_items (xs : List α) (P : α → Prop) : (∀ x ∈ xs, P x) ↔ ¬ ∃ x ∈ xs, ¬ P x := by
  simp

theorem all_binary (P : Number → Prop) : (∀ x, Binary x → P x) ↔ ¬ ∃ x, Binary x ∧ ¬ P x := by
  simp

theorem all_unary (P : Number → Prop) : (∀ x, Unary x → P x) ↔ ¬ ∃ x, Unary x ∧ ¬ P x := by
  simp

theorem truth_value (P : Prop) [Decidable P] : decide P = true ↔ P :=
  decide_eq_true_iff

theorem equal_truth_values (P Q : Prop) [Decidable P] [Decidable Q] : decide P = decide Q ↔ (P ↔ Q) :=
  decide_eq_decide

theorem equal_pairs (x y : α × β) : x = y ↔ x.1 = y.1 ∧ x.2 = y.2 :=
  Prod.ext_iff

end Equivalence

namespace Simplification

theorem first_of_pair (x : α) (y : β) : (x, y).1 = x :=
  rfl

theorem second_of_pair (x : α) (y : β) : (x, y).2 = y :=
  rfl

end Simplification

end Hanoi
