import Hanoi.Weighted.Sequences
/-!
# The two parts of a number with a square root

An equation between numbers `x + y√k` is taken apart into two equations between fractions.
-/
namespace Hanoi
open Combination

/-- The fraction `X` for which `(x + y√k) ^ exponent` is `X + Y√k`. -/
def power_x (k x y exponent : Number) : Number := ((⟨x, y⟩ : Surd k) ^ exponent).x

/-- The fraction `Y` for which `(x + y√k) ^ exponent` is `X + Y√k`. -/
def power_y (k x y exponent : Number) : Number := ((⟨x, y⟩ : Surd k) ^ exponent).y

namespace Surd
variable {k x y x' y' : Number} {u v : Surd k}

theorem of_as_surd (k x : Number) : as_surd k x = ⟨x, 0⟩ := rfl

theorem of_root (k : Number) : root k = ⟨0, 1⟩ := rfl

theorem of_add (left : u = ⟨x, y⟩) (right : v = ⟨x', y'⟩) : u + v = ⟨x + x', y + y'⟩ := left ▸ right ▸ rfl

theorem of_sub (left : u = ⟨x, y⟩) (right : v = ⟨x', y'⟩) : u - v = ⟨x - x', y - y'⟩ := left ▸ right ▸ rfl

theorem of_neg (parts : u = ⟨x, y⟩) : -u = ⟨-x, -y⟩ := parts ▸ rfl

theorem of_mul (left : u = ⟨x, y⟩) (right : v = ⟨x', y'⟩) : u * v = ⟨x * x' + k * y * y', x * y' + y * x'⟩ :=
  left ▸ right ▸ rfl

theorem of_inverse (parts : u = ⟨x, y⟩) : u.inverse = ⟨x / (x * x - k * y * y), -y / (x * x - k * y * y)⟩ :=
  parts ▸ rfl

theorem of_div (product : u * v.inverse = ⟨x, y⟩) : u / v = ⟨x, y⟩ := product

theorem of_pow (parts : u = ⟨x, y⟩) (exponent : Number) :
    u ^ exponent = ⟨power_x k x y exponent, power_y k x y exponent⟩ :=
  parts ▸ rfl

theorem of_if (P : Prop) [Decidable P] (left : u = ⟨x, y⟩) (right : v = ⟨x', y'⟩) :
    (if P then u else v) = ⟨if P then x else x', if P then y else y'⟩ := by
  split <;> assumption

theorem equal_iff (left : u = ⟨x, y⟩) (right : v = ⟨x', y'⟩) : u = v ↔ x = x' ∧ y = y' := by
  rw [left, right, Surd.mk.injEq]

end Surd

namespace Weighted

/-- Sequence 0 is the part that is asked for, and sequence 1 is the other. A step multiplies by the base. -/
def rootSteps (x same other : Number) (j : Nat) : Combination Nat :=
  if j = 0 then [(0, x), (1, same)] else [(1, x), (0, other)]

theorem power_succ (k x y : Number) (i : Nat) :
    power_x k x y (i + 1 : Nat) = x * power_x k x y i + k * y * power_y k x y i ∧
      power_y k x y (i + 1 : Nat) = x * power_y k x y i + y * power_x k x y i := by
  have unfolded (j : Nat) : (⟨x, y⟩ : Surd k) ^ (j : Number) = Nat.repeat (⟨x, y⟩ * ·) j (as_surd k 1) :=
    congrArg (Nat.repeat _ · _) (nat_natCast j)
  simp only [power_x, power_y, unfolded]
  exact ⟨rfl, rfl⟩

theorem Gives.power_x (k x y exponent : Number) (unary : Unary exponent) :
    (Weighted.sequence (rootSteps x (k * y) y) fun j => if j = 0 then 1 else 0).Gives [2] [Hanoi.power exponent]
      (power_x k x y exponent) := by
  obtain ⟨i, rfl⟩ := unary
  refine Gives.sequence _ _ (fun j i => if j = 0 then Hanoi.power_x k x y i else Hanoi.power_y k x y i) (fun _ => rfl) ?_ i
  intro j i
  by_cases first : j = 0 <;> simp only [rootSteps, first, power_succ] <;> simp [Rat.add_zero]

theorem Gives.power_y (k x y exponent : Number) (unary : Unary exponent) :
    (Weighted.sequence (rootSteps x y (k * y)) fun j => if j = 0 then 0 else 1).Gives [2] [Hanoi.power exponent]
      (power_y k x y exponent) := by
  obtain ⟨i, rfl⟩ := unary
  refine Gives.sequence _ _ (fun j i => if j = 0 then Hanoi.power_y k x y i else Hanoi.power_x k x y i) (fun _ => rfl) ?_ i
  intro j i
  by_cases first : j = 0 <;> simp only [rootSteps, first, power_succ] <;> simp [Rat.add_zero]

end Weighted
end Hanoi
