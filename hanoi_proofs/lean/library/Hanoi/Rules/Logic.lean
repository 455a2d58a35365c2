import Hanoi.Rules.Words
/-!
# Rules for connectives, truth values and pairs
-/
namespace Hanoi

variable {α β : Type}

namespace Equivalence

theorem not_not (P : Prop) : ¬ ¬ P ↔ P := by
  sorry

theorem both_ways (P Q : Prop) : (P ↔ Q) ↔ (P → Q) ∧ (Q → P) := by
  sorry

theorem unequal (x y : α) : x ≠ y ↔ ¬ x = y := by
  sorry

theorem equal_to_itself (x : α) : x = x ↔ True := by
  sorry

theorem all_items (xs : List α) (P : α → Prop) : (∀ x ∈ xs, P x) ↔ ¬ ∃ x ∈ xs, ¬ P x := by
  sorry

theorem all_binary (P : Number → Prop) : (∀ x, Binary x → P x) ↔ ¬ ∃ x, Binary x ∧ ¬ P x := by
  sorry

theorem all_unary (P : Number → Prop) : (∀ x, Unary x → P x) ↔ ¬ ∃ x, Unary x ∧ ¬ P x := by
  sorry

theorem truth_value (P : Prop) [Decidable P] : decide P = true ↔ P := by
  sorry

theorem equal_truth_values (P Q : Prop) [Decidable P] [Decidable Q] : decide P = decide Q ↔ (P ↔ Q) := by
  sorry

theorem equal_pairs (x y : α × β) : x = y ↔ x.1 = y.1 ∧ x.2 = y.2 := by
  sorry

end Equivalence

namespace Simplification

theorem first_of_pair (x : α) (y : β) : (x, y).1 = x := by
  sorry

theorem second_of_pair (x : α) (y : β) : (x, y).2 = y := by
  sorry

end Simplification

end Hanoi
