import Hanoi.Variables
/-!
# Facts about whole and natural numbers

Every number of a claim is a fraction. The usual way to prove something about a whole one is to
replace it by the cast of an `Int` or a `Nat`, with `Whole.eq_cast` or `Natural.eq_cast`.
-/
namespace Hanoi

variable {x y : Number}

/-! ## Rounding -/

@[simp] theorem rat_floor_natCast (k : Nat) : Rat.floor (k : Number) = k := Rat.floor_intCast k

@[simp] theorem rat_ceil_natCast (k : Nat) : Rat.ceil (k : Number) = k := Rat.ceil_intCast k

@[simp] theorem floor_intCast (k : Int) : floor (k : Number) = k := by
  rw [floor, Rat.floor_intCast]

@[simp] theorem floor_natCast (k : Nat) : floor (k : Number) = k := floor_intCast k

@[simp] theorem ceil_intCast (k : Int) : ceil (k : Number) = k := by
  rw [ceil, Rat.ceil_intCast]

@[simp] theorem ceil_natCast (k : Nat) : ceil (k : Number) = k := ceil_intCast k

theorem floor_le (x : Number) : floor x ≤ x := Rat.floor_le x

theorem lt_floor_add_one (x : Number) : x < floor x + 1 := by
  simpa [floor] using Rat.lt_floor_add_one x

/-! ## Whole numbers -/

@[simp] theorem whole_intCast (k : Int) : Whole (k : Number) := floor_intCast k

@[simp] theorem whole_natCast (k : Nat) : Whole (k : Number) := floor_natCast k

theorem whole_ofNat (k : Nat) : Whole (OfNat.ofNat k) := floor_natCast k

theorem floor_is_whole (x : Number) : Whole (floor x) := whole_intCast _

theorem Whole.eq_cast (whole : Whole x) : ∃ k : Int, x = k := ⟨x.floor, whole.symm⟩

theorem whole_iff_cast : Whole x ↔ ∃ k : Int, x = k :=
  ⟨Whole.eq_cast, fun ⟨k, same⟩ => same ▸ whole_intCast k⟩

theorem Whole.add (left : Whole x) (right : Whole y) : Whole (x + y) := by
  rw [← left, ← right, floor, floor, ← Rat.intCast_add]
  exact whole_intCast _

theorem Whole.sub (left : Whole x) (right : Whole y) : Whole (x - y) := by
  rw [← left, ← right, floor, floor, ← Rat.intCast_sub]
  exact whole_intCast _

theorem Whole.mul (left : Whole x) (right : Whole y) : Whole (x * y) := by
  rw [← left, ← right, floor, floor, ← Rat.intCast_mul]
  exact whole_intCast _

theorem Whole.neg (whole : Whole x) : Whole (-x) := by
  rw [← whole, floor, ← Rat.intCast_neg]
  exact whole_intCast _

theorem Whole.lt_iff_add_one_le (left : Whole x) (right : Whole y) : x < y ↔ x + 1 ≤ y := by
  obtain ⟨j, rfl⟩ := left.eq_cast
  obtain ⟨k, rfl⟩ := right.eq_cast
  norm_cast

theorem Whole.le_iff_lt_add_one (left : Whole x) (right : Whole y) : x ≤ y ↔ x < y + 1 := by
  rw [left.lt_iff_add_one_le (right.add (whole_ofNat 1)), Rat.add_le_add_right]

theorem Whole.le_floor_iff (whole : Whole x) : x ≤ floor y ↔ x ≤ y := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  rw [floor, Rat.intCast_le_intCast, Rat.le_floor_iff]

theorem Whole.ceil_le_iff (whole : Whole y) : ceil x ≤ y ↔ x ≤ y := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  rw [ceil, Rat.intCast_le_intCast, Rat.ceil_le_iff]

theorem Whole.floor_add (whole : Whole y) (x : Number) : floor (x + y) = floor x + y := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  rw [floor, Rat.floor_add_intCast, Rat.intCast_add, floor]

/-- The floor is the only whole number that is at most `x` and less than 1 away from it. -/
theorem floor_eq (whole : Whole y) (below : y ≤ x) (near : x < y + 1) : floor x = y := by
  apply Rat.le_antisymm
  · rw [(floor_is_whole x).le_iff_lt_add_one whole]
    exact Std.lt_of_le_of_lt (floor_le x) near
  · exact whole.le_floor_iff.mpr below

/-! ## Natural numbers -/

theorem natural_natCast (k : Nat) : Natural (k : Number) := ⟨whole_natCast k, Rat.natCast_nonneg⟩

theorem Natural.eq_cast (natural : Natural x) : ∃ k : Nat, x = k := by
  obtain ⟨k, rfl⟩ := natural.left.eq_cast
  obtain ⟨m, rfl⟩ := Int.eq_ofNat_of_zero_le (Rat.intCast_nonneg.mp natural.right)
  exact ⟨m, rfl⟩

theorem natural_iff_cast : Natural x ↔ ∃ k : Nat, x = k :=
  ⟨Natural.eq_cast, fun ⟨k, same⟩ => same ▸ natural_natCast k⟩

theorem binary_iff_natural : Binary x ↔ Natural x := natural_iff_cast.symm

theorem unary_iff_natural : Unary x ↔ Natural x := natural_iff_cast.symm

theorem Binary.natural (binary : Binary x) : Natural x := binary_iff_natural.mp binary

theorem Unary.natural (unary : Unary x) : Natural x := unary_iff_natural.mp unary

theorem Binary.whole (binary : Binary x) : Whole x := binary.natural.left

theorem Unary.whole (unary : Unary x) : Whole x := unary.natural.left

theorem Unary.add_three (unary : Unary x) : Unary (x + 3) := by
  obtain ⟨k, rfl⟩ := unary
  exact ⟨k + 3, (Rat.natCast_add k 3).symm⟩

/-- Multiplying by the divisor keeps the order of `x / y` and `k` if it is positive, and turns it round otherwise. -/
theorem compare_quotient (x y k : Number) (nonzero : y ≠ 0) :
    if 0 < y then (x / y < k ↔ x < k * y) ∧ (k < x / y ↔ k * y < x)
    else (x / y < k ↔ k * y < x) ∧ (k < x / y ↔ x < k * y) := by
  split
  next positive => exact ⟨Rat.div_lt_iff positive, Rat.lt_div_iff positive⟩
  next negative =>
    have positive : 0 < -y := by grind
    have same : x / y = -x / -y := by grind
    rw [same, Rat.div_lt_iff positive, Rat.lt_div_iff positive]
    grind

theorem natCast_min (j k : Nat) : (min j k : Nat) = min (j : Number) k := by
  simp only [Nat.min_def, Rat.min_def, Rat.natCast_le_natCast, apply_ite Nat.cast]

/-! ## From a number to a `Nat` -/

@[simp] theorem nat_intCast (k : Int) : nat (k : Number) = k.toNat := by
  rw [nat, Rat.floor_intCast]

@[simp] theorem nat_natCast (k : Nat) : nat (k : Number) = k := nat_intCast k

@[simp] theorem nat_zero : nat 0 = 0 := nat_natCast 0

@[simp] theorem nat_one : nat 1 = 1 := nat_natCast 1

theorem Natural.cast_nat (natural : Natural x) : (nat x : Number) = x := by
  obtain ⟨k, rfl⟩ := natural.eq_cast
  rw [nat_natCast]

theorem Whole.cast_nat (whole : Whole x) : (nat x : Number) = max 0 x := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  rw [nat_intCast, Rat.max_def, ← Rat.intCast_natCast]
  simp only [Rat.intCast_nonneg]
  split
  next sign => rw [Int.toNat_of_nonneg sign]
  next negative => exact Rat.intCast_eq_zero_iff.mpr (by omega)

theorem nat_lt_iff (sign : 0 ≤ x) {k : Nat} : nat x < k ↔ x < k := by
  rw [nat, Int.toNat_lt (Rat.le_floor_iff.mpr sign), Rat.floor_lt_iff, Rat.intCast_natCast]

theorem nat_lt_nat (whole : Whole y) (sign : 0 ≤ x) (less : x < y) : nat x < nat y := by
  rwa [nat_lt_iff sign, Natural.cast_nat ⟨whole, Rat.le_trans sign (Rat.le_of_lt less)⟩]

theorem nat_eq_zero_iff : nat x = 0 ↔ x < 1 := by
  rw [← Rat.intCast_one, ← Rat.floor_lt_iff, nat]
  omega

theorem nat_add_natCast (sign : 0 ≤ x) (k : Nat) : nat (x + k) = nat x + k := by
  have : 0 ≤ x.floor := Rat.le_floor_iff.mpr sign
  rw [nat, nat, ← Rat.intCast_natCast, Rat.floor_add_intCast]
  omega

theorem nat_add_one (sign : 0 ≤ x) : nat (x + 1) = nat x + 1 := nat_add_natCast sign 1

theorem nat_sub_natCast (x : Number) (k : Nat) : nat (x - k) = nat x - k := by
  rw [nat, nat, Rat.sub_eq_add_neg, ← Rat.intCast_natCast, ← Rat.intCast_neg, Rat.floor_add_intCast]
  omega

theorem nat_sub_one (x : Number) : nat (x - 1) = nat x - 1 := nat_sub_natCast x 1

theorem natCast_sub (j k : Nat) : (j - k : Nat) = max 0 ((j : Number) - k) := by
  rw [← ((whole_natCast j).sub (whole_natCast k)).cast_nat, nat_sub_natCast, nat_natCast]

/-! ## Powers -/

theorem pow_eq_zpow (x y : Number) : x ^ y = x ^ y.floor := rfl

theorem pow_intCast (x : Number) (k : Int) : x ^ (k : Number) = x ^ k := by
  rw [pow_eq_zpow, Rat.floor_intCast]

theorem pow_natCast (x : Number) (k : Nat) : x ^ (k : Number) = x ^ k := pow_intCast x k

theorem two_pow_natCast (k : Nat) : (2 : Number) ^ (k : Number) = (2 ^ k : Nat) := by
  rw [pow_natCast, Rat.natCast_pow, Rat.natCast_ofNat]

@[simp] theorem power_natCast (k : Nat) : power (k : Number) = 2 ^ k := by
  rw [power, nat_natCast]

end Hanoi
