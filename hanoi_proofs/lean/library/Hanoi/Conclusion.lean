import Hanoi.Facts.Lists
/-!
# The last step of a proof

A proof speaks of `n` as a `Number`, and a statement has it as a `Nat`.
-/
namespace Hanoi.Conclusion

theorem from_first (first : Nat) (P : Number → Prop) (holds : ∀ n, Unary n → first ≤ n → P n) :
    ∀ n : Nat, first ≤ n → P n :=
  fun n from_first => holds n ⟨n, rfl⟩ (Rat.natCast_le_natCast.mpr from_first)

theorem between (first last : Nat) (P : Number → Prop) (holds : ∀ n, Unary n → first ≤ n → n ≤ last → P n) :
    ∀ n : Nat, first ≤ n → n ≤ last → P n :=
  fun n from_first to_last =>
    holds n ⟨n, rfl⟩ (Rat.natCast_le_natCast.mpr from_first) (Rat.natCast_le_natCast.mpr to_last)

theorem of_range (first last stop : Nat) (P : Number → Prop) (next : stop = last + 1)
    (holds : ∀ n ∈ range first stop, P n) : ∀ n : Nat, first ≤ n → n ≤ last → P n := by
  intro n from_first to_last
  apply holds
  rw [mem_range_iff_cast]
  refine ⟨n - first, ?_, ?_⟩
  · rw [← Rat.natCast_add, Rat.natCast_lt_natCast]
    omega
  · rw [← Rat.natCast_add, Nat.add_sub_cancel' from_first]

end Hanoi.Conclusion
