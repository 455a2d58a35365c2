import Hanoi.Facts.Numbers
import Hanoi.Rules.Words
/-!
# Facts about remainders and multiples

The remainder is defined for all fractions. For the divisor 0, it is the number itself.
-/
namespace Hanoi

variable {x m r k : Number}

theorem mod_def (x m : Number) : x % m = x - m * floor (x / m) := rfl

theorem add_mul_mod (x m : Number) (whole : Whole k) : (x + m * k) % m = x % m := by
  rw [mod_def, mod_def]
  by_cases zero : m = 0
  · simp only [zero, Rat.zero_mul, Rat.add_zero]
  · have quotient : (x + m * k) / m = x / m + k := by grind
    rw [quotient, whole.floor_add]
    grind

/-- Numbers that differ by a multiple of `m` have the same remainder. -/
theorem mod_eq_mod {y : Number} (whole : Whole k) (same : x = y + m * k) : x % m = y % m := by
  rw [same, add_mul_mod y m whole]

theorem mod_eq_self (sign : 0 ≤ r) (small : r < m) : r % m = r := by
  have positive : 0 < m := Std.lt_of_le_of_lt sign small
  have quotient : floor (r / m) = 0 := by
    apply floor_eq (whole_ofNat 0)
    · exact Rat.mul_nonneg sign (Rat.le_of_lt (Rat.inv_pos.mpr positive))
    · rwa [Rat.div_lt_iff positive, Rat.zero_add, Rat.one_mul]
  rw [mod_def, quotient]
  grind

theorem mod_eq (sign : 0 ≤ r) (small : r < m) (whole : Whole k) (same : x = r + m * k) : x % m = r := by
  rw [mod_eq_mod whole same, mod_eq_self sign small]

theorem intCast_mod (x : Int) {m : Int} (positive : 0 < m) : (x : Number) % (m : Number) = (x % m : Int) := by
  apply mod_eq (k := (x / m : Int))
  · exact Rat.intCast_nonneg.mpr (Int.emod_nonneg x (by omega))
  · exact Rat.intCast_lt_intCast.mpr (Int.emod_lt_of_pos x positive)
  · exact whole_intCast _
  · rw [← Rat.intCast_mul, ← Rat.intCast_add, Int.emod_add_mul_ediv]

theorem natCast_mod (x : Nat) {m : Nat} (positive : 0 < m) : (x : Number) % (m : Number) = (x % m : Nat) :=
  intCast_mod x (Int.natCast_pos.mpr positive)

theorem whole_div_iff (nonzero : m ≠ 0) : Whole (x / m) ↔ x % m = 0 := by
  rw [mod_def, Whole]
  grind

theorem mod_eq_zero_iff (nonzero : m ≠ 0) : x % m = 0 ↔ Divides m x := by
  rw [← whole_div_iff nonzero, whole_iff_cast, Divides]
  exact exists_congr fun k => by grind

/-- A multiple of a positive `m` that is not negative is `m` times a natural number. -/
theorem natural_multiple (positive : 0 < m) (sign : 0 ≤ x) (multiple : x % m = 0) : ∃ k : Nat, x = m * k := by
  have nonzero := Rat.ne_of_gt positive
  have quotient_sign : 0 ≤ x / m := Rat.mul_nonneg sign (Rat.le_of_lt (Rat.inv_pos.mpr positive))
  obtain ⟨k, same⟩ := Natural.eq_cast ⟨(whole_div_iff nonzero).mpr multiple, quotient_sign⟩
  exact ⟨k, by rw [← same, Rat.mul_comm, Rat.div_mul_cancel nonzero]⟩

theorem mul_natCast_mod (nonzero : m ≠ 0) (k : Nat) : (m * k) % m = 0 :=
  (mod_eq_zero_iff nonzero).mpr ⟨k, rfl⟩

end Hanoi
