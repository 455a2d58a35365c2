/-!
# Linear forms that are packed into natural numbers

The kernel is quick with `Nat` and slow with lists and `Int`. So the coefficients of a form are the
digits of two numbers, one for its positive terms and one for its negative terms. Adding two forms
then takes three additions. A bound on the digits shows that none of them has overflowed.
-/
namespace Hanoi.Folds

/-- The digits of `packed` are at most `bound`, and as factors of the values they give `total`. -/
def Packs (base : Nat) : List Int → (packed bound : Nat) → (total : Int) → Prop
  | [], packed, _, total => packed = 0 ∧ total = 0
  | x :: xs, packed, bound, total => ∃ digit higher rest,
    digit ≤ bound ∧ packed = digit + base * higher ∧ total = digit * x + rest ∧ Packs base xs higher bound rest

variable {base p q j k : Nat} {xs : List Int} {u v x : Int}

theorem Packs.zero : Packs base xs 0 j 0 := by
  induction xs with
  | nil => exact ⟨rfl, rfl⟩
  | cons x xs ih => exact ⟨0, 0, 0, by simp [ih]⟩

theorem Packs.head (digit : Nat) : Packs base (x :: xs) digit digit (digit * x) :=
  ⟨digit, 0, 0, by simp [zero]⟩

theorem Packs.tail (packs : Packs base xs p j u) : Packs base (x :: xs) (base * p) j u :=
  ⟨0, p, u, by simp [packs]⟩

theorem Packs.add (left : Packs base xs p j u) (right : Packs base xs q k v) :
    Packs base xs (p + q) (j + k) (u + v) := by
  induction xs generalizing p q u v with
  | nil => grind only [Packs]
  | cons x xs ih =>
    obtain ⟨d, p, u, small, rfl, rfl, left⟩ := left
    obtain ⟨e, q, v, small', rfl, rfl, right⟩ := right
    exact ⟨d + e, _, _, by omega, by grind only, by grind only, ih left right⟩

theorem Packs.scale (packs : Packs base xs p j u) (factor : Nat) :
    Packs base xs (factor * p) (factor * j) (factor * u) := by
  induction factor with
  | zero => simpa using zero
  | succ factor ih => simpa [Nat.add_mul, Int.add_mul] using ih.add packs

theorem Packs.unique (left : Packs base xs p j u) (right : Packs base xs p j v) (fits : j < base) : u = v := by
  induction xs generalizing p u v with
  | nil => exact left.right.trans right.right.symm
  | cons x xs ih =>
    obtain ⟨d, p, u, small, rfl, rfl, left⟩ := left
    obtain ⟨e, q, v, small', equal, rfl, right⟩ := right
    have digits := congrArg (· % base) equal
    simp only [Nat.add_mul_mod_self_left] at digits
    rw [Nat.mod_eq_of_lt (by omega), Nat.mod_eq_of_lt (by omega)] at digits
    obtain rfl : p = q := Nat.eq_of_mul_eq_mul_left (n := base) (by omega) (by omega)
    rw [digits, ih left right]

/-- The lowest digits are the constant term. -/
structure Form where
  plus : Nat
  minus : Nat
  bound : Nat

namespace Form

def natural (k : Nat) : Form := ⟨k, 0, k⟩

def neg (f : Form) : Form := ⟨f.minus, f.plus, f.bound⟩

def add (f g : Form) : Form := ⟨Nat.add f.plus g.plus, Nat.add f.minus g.minus, Nat.add f.bound g.bound⟩

def times (k : Nat) (f : Form) : Form := ⟨Nat.mul k f.plus, Nat.mul k f.minus, Nat.mul k f.bound⟩

def scale (factor : Int) (f : Form) : Form :=
  match factor with
  | .ofNat k => f.times k
  | .negSucc k => (f.times (Nat.succ k)).neg

/-- `-1 - f`, which is negative exactly if `f` is not. -/
def not (f : Form) : Form := (f.add (natural 1)).neg

/-- Whether the form is a negative constant. -/
def isNegative (base : Nat) (f : Form) : Bool :=
  Nat.blt f.plus f.minus && Nat.blt (Nat.add f.bound (Nat.sub f.minus f.plus)) base

/-- The form has this value, if its variables have the values `xs`. -/
def Has (base : Nat) (xs : List Int) (f : Form) (value : Int) : Prop :=
  ∃ u v, value = u - v ∧ Packs base (1 :: xs) f.plus f.bound u ∧ Packs base (1 :: xs) f.minus f.bound v

variable {f g : Form}

theorem Has.natural (k : Nat) : Has base xs (natural k) k :=
  ⟨_, _, by simp, Packs.head k, Packs.zero⟩

theorem Has.neg (has : Has base xs f u) : Has base xs f.neg (-u) := by
  obtain ⟨u, v, rfl, plus, minus⟩ := has
  exact ⟨v, u, by omega, minus, plus⟩

theorem Has.add (left : Has base xs f u) (right : Has base xs g v) : Has base xs (f.add g) (u + v) := by
  obtain ⟨_, _, rfl, plus, minus⟩ := left
  obtain ⟨_, _, rfl, plus', minus'⟩ := right
  exact ⟨_, _, by omega, plus.add plus', minus.add minus'⟩

theorem Has.times (has : Has base xs f u) (k : Nat) : Has base xs (f.times k) (k * u) := by
  obtain ⟨_, _, rfl, plus, minus⟩ := has
  exact ⟨_, _, Int.mul_sub .., plus.scale k, minus.scale k⟩

theorem Has.scale (has : Has base xs f u) (factor : Int) : Has base xs (f.scale factor) (factor * u) := by
  cases factor with
  | ofNat k => exact has.times k
  | negSucc k =>
    rw [Int.negSucc_eq, Int.neg_mul]
    exact (has.times (k + 1)).neg

theorem Has.not (has : Has base xs f u) : Has base xs f.not (-(u + 1)) :=
  (has.add (natural 1)).neg

theorem Has.negative (has : Has base xs f u) (negative : f.isNegative base) : u < 0 := by
  simp only [isNegative, Bool.and_eq_true, Nat.blt_eq, Nat.add_eq, Nat.sub_eq] at negative
  obtain ⟨u, v, equal, plus, minus⟩ := has.add (natural (f.minus - f.plus))
  simp only [Form.add, Form.natural, Nat.add_eq, Nat.add_zero,
    Nat.add_sub_cancel' (Nat.le_of_lt negative.left)] at plus minus
  have := plus.unique minus negative.right
  omega

end Form

end Hanoi.Folds
