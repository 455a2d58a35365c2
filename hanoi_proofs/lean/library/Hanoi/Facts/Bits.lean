import Hanoi.Facts.Remainders
/-!
# Facts about the bits of a number
-/
namespace Hanoi

theorem common_bits_natCast (j k : Nat) : common_bits j k = (j &&& k : Nat) := by
  rw [common_bits, nat_natCast, nat_natCast]

theorem whole_bit_and {x y : Number} (left : Whole x) (right : Whole y) : Whole (bit_and x y) := by
  have common (u v : Number) : Whole (common_bits u v) := whole_natCast _
  unfold bit_and
  split <;> split
  · exact common _ _
  · exact left.sub (common _ _)
  · exact right.sub (common _ _)
  · exact ((left.add right).add (whole_ofNat 1)).add (common _ _)

theorem mem_places_of_ones {x d : Number} : d ∈ places_of_ones x ↔ ∃ k : Nat, (nat x).testBit k ∧ k = d := by
  simp only [places_of_ones, List.mem_map, List.mem_filter, List.mem_range]
  refine exists_congr fun k => and_congr_left fun _ => and_iff_right_of_imp fun one => ?_
  have bounded := Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit one) Nat.lt_log2_self
  exact (Nat.pow_lt_pow_iff_right (by decide)).mp bounded

theorem common_bits_two_pow (x : Number) (k : Nat) : common_bits x (2 ^ (k : Number)) ≠ 0 ↔ (nat x).testBit k := by
  rw [common_bits, two_pow_natCast, nat_natCast, Ne, Rat.natCast_eq_zero_iff]
  constructor
  · intro nonzero
    obtain ⟨place, one⟩ := Nat.exists_testBit_of_ne_zero nonzero
    rw [Nat.testBit_and, Nat.testBit_two_pow, Bool.and_eq_true, decide_eq_true_eq] at one
    exact one.right ▸ one.left
  · intro one zero
    simpa [one] using congrArg (Nat.testBit · k) zero

/-- The last `d` bits of a whole number in two's complement are its remainder modulo `2 ^ d`. -/
theorem bit_and_mask (x : Int) (d : Nat) : bit_and x (2 ^ (d : Number) - 1) = (x : Number) % 2 ^ (d : Number) := by
  have positive := Nat.two_pow_pos d
  have mask : ((2 ^ d : Nat) : Number) - 1 = (2 ^ d - 1 : Nat) := by
    rw [← Rat.intCast_natCast (2 ^ d - 1), Int.natCast_sub positive, Rat.intCast_sub]
    rfl
  rw [two_pow_natCast, mask, bit_and]
  simp only [Rat.natCast_nonneg, if_true, Rat.intCast_nonneg]
  cases x with
  | ofNat k =>
    rw [Int.ofNat_eq_natCast, if_pos (Int.natCast_nonneg k), Rat.intCast_natCast, common_bits_natCast]
    rw [Nat.and_two_pow_sub_one_eq_mod, natCast_mod k positive]
  | negSucc k =>
    have flipped : -1 - (Int.negSucc k : Number) = k := by
      rw [Int.negSucc_eq, Rat.intCast_neg, Rat.intCast_add, Rat.intCast_natCast]
      grind
    rw [if_neg (by omega), flipped, common_bits_natCast, Nat.and_two_pow_sub_one_eq_mod, ← mask]
    rw [← Rat.intCast_natCast (2 ^ d), intCast_mod _ (by omega), Int.negSucc_emod k (by omega)]
    rw [Rat.intCast_sub, Rat.intCast_sub]
    rfl

end Hanoi
