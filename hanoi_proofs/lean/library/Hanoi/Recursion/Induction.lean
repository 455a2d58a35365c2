import Hanoi.Facts.Lists
/-!
# Induction on the size of a recursive definition
-/
namespace Hanoi

/-- A definition has a default value below `lowest`. From there on, it may call itself at any smaller whole size. -/
theorem size_induction (lowest : Number) (P : Number → Prop) (below : ∀ k, k < lowest → P k)
    (step : ∀ j, Unary j → ¬ j + lowest < lowest → (∀ fall, Natural fall ∧ 1 ≤ fall → P (j + lowest - fall)) →
      P (j + lowest))
    (k : Number) (whole : Whole (k - lowest)) : P k := by
  have from_lowest (j : Nat) : P (j + lowest) := by
    induction j using Nat.strongRecOn with
    | ind j ih =>
      have sign : (0 : Number) ≤ j := Rat.natCast_nonneg
      refine step j ⟨j, rfl⟩ (by grind only) fun fall ⟨natural, large⟩ => ?_
      obtain ⟨fall, rfl⟩ := natural.eq_cast
      have positive : 1 ≤ fall := Rat.natCast_le_natCast.mp large
      by_cases too_far : j < fall
      · have := Rat.natCast_lt_natCast.mpr too_far
        exact below _ (by grind only)
      · obtain ⟨i, rfl⟩ : ∃ i, j = i + fall := ⟨j - fall, by omega⟩
        rw [Rat.natCast_add, show (i : Number) + fall + lowest - fall = i + lowest by grind only]
        exact ih i (by omega)
  by_cases small : k < lowest
  · exact below k small
  · obtain ⟨j, same⟩ := Natural.eq_cast (x := k - lowest) ⟨whole, by grind only⟩
    rw [show k = j + lowest by grind only]
    exact from_lowest j

theorem at_value (P : Number → Prop) {x value : Number} (holds : P value) (same : x = value) : P x :=
  same ▸ holds

theorem by_pegs {P : Prop} (p : Peg) (first : p = a → P) (second : p = b → P) (third : p = c → P) : P := by
  cases p <;> simp_all

theorem not_yet {k lowest first : Number} {P : Prop} (small : k < lowest) (later : lowest ≤ first) : first ≤ k → P := by
  grind

/-! ## The length of a list, from the lengths of its parts -/

namespace Length
variable {α : Type} {xs ys : List α} {x y : Number}

theorem append (left : len xs = x) (right : len ys = y) : len (xs ++ ys) = x + y := by
  simp only [← left, ← right, len, List.length_append, Rat.natCast_add]

theorem cons (item : α) (rest : len xs = x) : len (item :: xs) = x + 1 :=
  rest ▸ len_cons item xs

theorem choice (P : Prop) [Decidable P] (yes : len xs = x) (no : len ys = y) :
    len (if P then xs else ys) = if P then x else y := by
  split <;> assumption

end Length
end Hanoi
