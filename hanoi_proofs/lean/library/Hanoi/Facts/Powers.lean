import Hanoi.Facts.Numbers
/-!
# Facts about powers

An exponent is rounded down, so most of these facts need it to be whole.
-/
namespace Hanoi

variable {x y : Number}

theorem one_zpow (k : Int) : (1 : Number) ^ k = 1 := by
  have natural_case (m : Nat) : (1 : Number) ^ m = 1 := by
    induction m with
    | zero => rfl
    | succ m ih => rw [Rat.pow_succ, ih, Rat.mul_one]
  obtain ⟨m, rfl | rfl⟩ := k.eq_nat_or_neg
  · exact natural_case m
  · rw [Rat.zpow_neg, Rat.zpow_natCast, natural_case]
    exact Rat.inv_eq_of_mul_eq_one (Rat.mul_one 1)

theorem neg_one_zpow (k : Int) : (-1 : Number) ^ k = if k % 2 = 0 then 1 else -1 := by
  have natural_case (m : Nat) : (-1 : Number) ^ m = if m % 2 = 0 then 1 else -1 := by
    induction m with
    | zero => rfl
    | succ m ih => grind
  obtain ⟨m, rfl | rfl⟩ := k.eq_nat_or_neg
  · rw [Rat.zpow_natCast, natural_case]
    exact ite_cond_congr (propext (by omega))
  · rw [Rat.zpow_neg, Rat.zpow_natCast, natural_case]
    grind

/-! ## Powers of 2 -/

theorem two_pow_pos (x : Number) : 0 < (2 : Number) ^ x := Rat.zpow_pos (by decide)

theorem two_pow_ne_zero (x : Number) : (2 : Number) ^ x ≠ 0 := Rat.ne_of_gt (two_pow_pos x)

theorem two_pow_add (x : Number) (whole : Whole y) : (2 : Number) ^ (x + y) = 2 ^ y * 2 ^ x := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  rw [pow_intCast, pow_eq_zpow, Rat.floor_add_intCast, Rat.zpow_add (by decide), Rat.mul_comm, pow_eq_zpow]

theorem two_pow_lt (left : Whole x) (right : Whole y) (less : x < y) : (2 : Number) ^ x < 2 ^ y := by
  have positive := (Rat.lt_iff_sub_pos x y).mp less
  obtain ⟨gap, same⟩ := Natural.eq_cast ⟨right.sub left, Rat.le_of_lt positive⟩
  rw [same, Rat.natCast_pos] at positive
  have large : (1 : Number) < (2 ^ gap : Nat) := Rat.natCast_lt_natCast.mpr (Nat.one_lt_two_pow (by omega))
  rw [← Rat.sub_add_cancel (a := y) (b := x), two_pow_add _ left, same, two_pow_natCast]
  simpa only [Rat.mul_one] using Rat.mul_lt_mul_of_pos_left large (two_pow_pos x)

theorem two_pow_le_iff (left : Whole x) (right : Whole y) : (2 : Number) ^ x ≤ 2 ^ y ↔ x ≤ y := by
  constructor
  · rw [← Rat.not_lt, ← Rat.not_lt]
    exact mt (two_pow_lt right left)
  · intro at_most
    rcases Rat.le_iff_lt_or_eq.mp at_most with less | rfl
    · exact Rat.le_of_lt (two_pow_lt left right less)
    · exact Rat.le_refl

theorem two_pow_inj (left : Whole x) (right : Whole y) : (2 : Number) ^ x = 2 ^ y ↔ x = y := by
  rw [Rat.le_antisymm_iff, two_pow_le_iff left right, two_pow_le_iff right left, ← Rat.le_antisymm_iff]

theorem whole_two_pow_iff (x : Number) : Whole (2 ^ x) ↔ 0 ≤ x := by
  have rounded : (2 : Number) ^ x = 2 ^ floor x := (pow_intCast 2 x.floor).symm
  rw [← (whole_ofNat 0).le_floor_iff, rounded]
  constructor
  · intro whole
    have at_least_one := ((whole_ofNat 0).lt_iff_add_one_le whole).mp (two_pow_pos _)
    rw [Rat.zero_add] at at_least_one
    exact (two_pow_le_iff (whole_ofNat 0) (floor_is_whole x)).mp at_least_one
  · intro sign
    obtain ⟨k, same⟩ := Natural.eq_cast ⟨floor_is_whole x, sign⟩
    rw [same, two_pow_natCast]
    exact whole_natCast _

end Hanoi
