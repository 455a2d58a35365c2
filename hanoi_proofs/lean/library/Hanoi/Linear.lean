import Hanoi.Facts.Numbers
import Hanoi.Automata.Dot
/-!
# Linear comparisons

The exporter rearranges a linear comparison, and in the end gives it to an automaton. Lean checks
both steps by working out the factor of each atom, which is any term that is not linear.
-/
namespace Hanoi

/-- An expression in numbered atoms. It is linear if it multiplies and divides only by constants. -/
inductive Linear
  | constant (value : Number)
  | atom (position : Nat)
  | add (x y : Linear)
  | sub (x y : Linear)
  | neg (x : Linear)
  | mul (x y : Linear)
  | div (x y : Linear)

namespace Linear

def value (atoms : List Number) : Linear → Number
  | constant x => x
  | atom position => atoms.getD position 0
  | add x y => x.value atoms + y.value atoms
  | sub x y => x.value atoms - y.value atoms
  | neg x => -x.value atoms
  | mul x y => x.value atoms * y.value atoms
  | div x y => x.value atoms / y.value atoms

/-! ## Normal forms -/

/-- The normal form of a linear expression: its constant, then the factor of each atom. Missing entries are 0. -/
abbrev Form := List Number

namespace Form

/-- The sum of each entry times its term. The terms are 1, for the constant, and then the atoms. -/
def total : Form → List Number → Number
  | entry :: entries, term :: terms => entry * term + total entries terms
  | _, _ => 0

def plus : Form → Form → Form
  | x :: xs, y :: ys => (x + y) :: plus xs ys
  | [], ys => ys
  | xs, [] => xs

def times (scale : Number) (form : Form) : Form := form.map fun entry => scale * entry

def minus (left right : Form) : Form := left.plus (right.map fun entry => -entry)

/-- The form whose only term is the one at this position. -/
def single : Nat → Form
  | 0 => [1]
  | position + 1 => 0 :: single position

def isZero (form : Form) : Bool := form.all fun entry => entry.num == 0

/-- The constant, if the factor of every atom is 0. -/
def constant? (form : Form) : Option Number := if isZero form.tail then some (form.headD 0) else none

/-- The product, if one side is constant. -/
def product? (left right : Form) : Option Form :=
  match left.constant? with
  | some scale => some (right.times scale)
  | none => right.constant?.map fun scale => left.times scale

/-- The quotient, if the divisor is constant. -/
def quotient? (left right : Form) : Option Form := right.constant?.map fun divisor => left.times divisor⁻¹

theorem total_plus (left right : Form) (terms : List Number) :
    (left.plus right).total terms = left.total terms + right.total terms := by
  fun_induction plus left right generalizing terms with
  | case1 x xs y ys ih =>
    cases terms with
    | nil => simp [total, Rat.add_zero]
    | cons term terms => simp only [total, ih, Rat.add_mul, Rat.add_assoc, Rat.add_left_comm]
  | case2 => simp [total, Rat.zero_add]
  | case3 => simp [total, Rat.add_zero]

theorem total_times (scale : Number) (form : Form) (terms : List Number) :
    (form.times scale).total terms = scale * form.total terms := by
  unfold times
  induction form generalizing terms with
  | nil => simp [total]
  | cons entry entries ih => cases terms <;> simp [total, ih, Rat.mul_add, Rat.mul_assoc]

theorem total_minus (left right : Form) (terms : List Number) :
    (left.minus right).total terms = left.total terms - right.total terms := by
  have negated := total_times (-1) right terms
  simp only [times, Rat.neg_mul, Rat.one_mul] at negated
  rw [minus, total_plus, negated, Rat.sub_eq_add_neg]

theorem total_single (position : Nat) (terms : List Number) :
    (single position).total terms = terms.getD position 0 := by
  induction position generalizing terms with
  | zero => cases terms <;> simp [single, total, Rat.add_zero]
  | succ position ih => cases terms <;> simp [single, total, ih, Rat.zero_add]

theorem total_of_isZero {form : Form} (zero : form.isZero = true) (terms : List Number) : form.total terms = 0 := by
  induction form generalizing terms with
  | nil => rfl
  | cons entry entries ih =>
    rw [isZero, List.all_cons, Bool.and_eq_true, beq_iff_eq, Rat.num_eq_zero] at zero
    cases terms <;> simp [total, zero.left, ih zero.right, Rat.add_zero]

theorem total_of_constant {form : Form} {x : Number} (found : form.constant? = some x) (atoms : List Number) :
    form.total (1 :: atoms) = x := by
  obtain ⟨zero, same⟩ := Option.ite_some_none_eq_some.mp found
  cases form with
  | nil => exact same
  | cons entry entries => rwa [total, total_of_isZero (form := entries) zero, Rat.add_zero, Rat.mul_one]

theorem total_product {left right form : Form} (found : product? left right = some form) (atoms : List Number) :
    form.total (1 :: atoms) = left.total (1 :: atoms) * right.total (1 :: atoms) := by
  unfold product? at found
  split at found
  next scale constant => rw [← Option.some.inj found, total_times, total_of_constant constant]
  next =>
    obtain ⟨scale, constant, rfl⟩ := Option.map_eq_some_iff.mp found
    rw [total_times, total_of_constant constant, Rat.mul_comm]

theorem total_quotient {left right form : Form} (found : quotient? left right = some form) (atoms : List Number) :
    form.total (1 :: atoms) = left.total (1 :: atoms) / right.total (1 :: atoms) := by
  obtain ⟨divisor, constant, rfl⟩ := Option.map_eq_some_iff.mp found
  rw [total_times, total_of_constant constant, Rat.mul_comm, Rat.div_def]

end Form

/-- The normal form of an expression, if it is linear. -/
def form? : Linear → Option Form
  | constant x => some [x]
  | atom position => some (Form.single (position + 1))
  | add x y => x.form?.bind fun left => y.form?.map left.plus
  | sub x y => x.form?.bind fun left => y.form?.map left.minus
  | neg x => x.form?.map (Form.times (-1))
  | mul x y => x.form?.bind fun left => y.form?.bind left.product?
  | div x y => x.form?.bind fun left => y.form?.bind left.quotient?

/-- The normal form has the same value as the expression. -/
theorem total_form {x : Linear} {form : Form} (found : x.form? = some form) (atoms : List Number) :
    form.total (1 :: atoms) = x.value atoms := by
  induction x generalizing form <;>
    simp only [form?, Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.some.injEq] at found
  case constant x => simp [← found, Form.total, value, Rat.add_zero]
  case atom position => rw [← found, Form.total_single, List.getD_cons_succ, value]
  case add x y ih_left ih_right =>
    obtain ⟨left, found_left, right, found_right, rfl⟩ := found
    rw [Form.total_plus, ih_left found_left, ih_right found_right, value]
  case sub x y ih_left ih_right =>
    obtain ⟨left, found_left, right, found_right, rfl⟩ := found
    rw [Form.total_minus, ih_left found_left, ih_right found_right, value]
  case neg x ih =>
    obtain ⟨inner, found_inner, rfl⟩ := found
    rw [Form.total_times, ih found_inner, Rat.neg_mul, Rat.one_mul, value]
  case mul x y ih_left ih_right =>
    obtain ⟨left, found_left, right, found_right, product⟩ := found
    rw [Form.total_product product, ih_left found_left, ih_right found_right, value]
  case div x y ih_left ih_right =>
    obtain ⟨left, found_left, right, found_right, quotient⟩ := found
    rw [Form.total_quotient quotient, ih_left found_left, ih_right found_right, value]

/-! ## The checks -/

/-- Checks that `scale` times `x` has this normal form. -/
def hasForm (scale : Number) (x : Linear) (expected : Form) : Bool :=
  x.form?.any fun form => ((form.times scale).minus expected).isZero

/-- Checks that `new` is `scale` times `old`, whatever the atoms are. -/
def isMultiple (scale : Number) (old new : Linear) : Bool := new.form?.any (hasForm scale old)

/-- Checks that `scale` times `x` is the sum of the atoms with these factors, less `bound`. -/
def hasFactors (scale : Number) (x : Linear) (factors : List Int) (bound : Int) : Bool :=
  hasForm scale x (-(bound : Number) :: factors.map Int.cast)

theorem hasForm_sound {scale : Number} {x : Linear} {expected : Form} (checked : hasForm scale x expected = true)
    (atoms : List Number) : expected.total (1 :: atoms) = scale * x.value atoms := by
  obtain ⟨form, found, zero⟩ := (Option.any_eq_true _ _).mp checked
  have difference := Form.total_of_isZero zero (1 :: atoms)
  rw [Form.total_minus, Form.total_times, total_form found] at difference
  grind

theorem isMultiple_sound {scale : Number} {old new : Linear} (checked : isMultiple scale old new = true)
    (atoms : List Number) : new.value atoms = scale * old.value atoms := by
  obtain ⟨form, found, same⟩ := (Option.any_eq_true _ _).mp checked
  rw [← total_form found, hasForm_sound same]

private theorem le_iff_of_scaled {scale x y x' y' : Number} (positive : 0 < scale)
    (scaled : x' - y' = scale * (x - y)) : x ≤ y ↔ x' ≤ y' := by
  rw [← Rat.not_lt, ← Rat.not_lt, Rat.lt_iff_sub_pos y, Rat.lt_iff_sub_pos y', scaled]
  rw [Rat.mul_pos_iff_of_pos_left positive]

private theorem eq_iff_of_scaled {scale x y x' y' : Number} (nonzero : scale ≠ 0)
    (scaled : x' - y' = scale * (x - y)) : x = y ↔ x' = y' := by
  grind

/-! ## Rearranging a comparison -/

theorem rearrange_le (atoms : List Number) (left right left' right' : Linear) (scale : Number)
    (checked : (decide (0 < scale) && isMultiple scale (sub left right) (sub left' right')) = true) :
    left.value atoms ≤ right.value atoms ↔ left'.value atoms ≤ right'.value atoms := by
  rw [Bool.and_eq_true, decide_eq_true_eq] at checked
  exact le_iff_of_scaled checked.left (isMultiple_sound checked.right atoms)

theorem rearrange_eq (atoms : List Number) (left right left' right' : Linear) (scale : Number)
    (checked : (decide (scale ≠ 0) && isMultiple scale (sub left right) (sub left' right')) = true) :
    left.value atoms = right.value atoms ↔ left'.value atoms = right'.value atoms := by
  rw [Bool.and_eq_true, decide_eq_true_eq] at checked
  exact eq_iff_of_scaled checked.left (isMultiple_sound checked.right atoms)

/-! ## Giving a comparison to an automaton -/

/-- Each atom is equal to the natural number that an automaton reads for it. -/
inductive Read : List Number → List Nat → Prop
  | nil : Read [] []
  | cons {x : Number} {v : Nat} {xs : List Number} {vs : List Nat} :
      x = v → Read xs vs → Read (x :: xs) (v :: vs)

theorem read_binary {x : Number} (binary : Binary x) : x = (nat x : Nat) := by
  rw [binary.natural.cast_nat]

theorem read_unary {d : Number} (unary : Unary d) : (2 : Number) ^ d = (power d : Nat) := by
  obtain ⟨k, rfl⟩ := unary
  rw [two_pow_natCast, power_natCast]

theorem Read.total_eq_dot {atoms : List Number} {values : List Nat} (read : Read atoms values) (factors : List Int) :
    Form.total (factors.map Int.cast) atoms = (dot factors values : Int) := by
  induction read generalizing factors with
  | nil => simp [Form.total, dot]
  | cons same _ ih => cases factors <;> simp [Form.total, dot, same, ih, Rat.intCast_natCast]

theorem hasFactors_sound {atoms : List Number} {values : List Nat} (read : Read atoms values) {scale : Number}
    {x : Linear} {factors : List Int} {bound : Int} (checked : hasFactors scale x factors bound = true) :
    (dot factors values : Number) - bound = scale * x.value atoms := by
  rw [← hasForm_sound checked, Form.total, read.total_eq_dot, Rat.mul_one, Rat.add_comm, Rat.sub_eq_add_neg]

theorem to_dot_le (atoms : List Number) (values : List Nat) (read : Read atoms values) (left right : Linear)
    (scale : Number) (factors : List Int) (bound : Int)
    (checked : (decide (0 < scale) && hasFactors scale (sub left right) factors bound) = true) :
    left.value atoms ≤ right.value atoms ↔ dot factors values ≤ bound := by
  rw [Bool.and_eq_true, decide_eq_true_eq] at checked
  rw [← Rat.intCast_le_intCast]
  exact le_iff_of_scaled checked.left (hasFactors_sound read checked.right)

theorem to_dot_eq (atoms : List Number) (values : List Nat) (read : Read atoms values) (left right : Linear)
    (scale : Number) (factors : List Int) (bound : Int)
    (checked : (decide (scale ≠ 0) && hasFactors scale (sub left right) factors bound) = true) :
    left.value atoms = right.value atoms ↔ dot factors values = bound := by
  rw [Bool.and_eq_true, decide_eq_true_eq] at checked
  rw [← Rat.intCast_inj]
  exact eq_iff_of_scaled checked.left (hasFactors_sound read checked.right)

end Linear
end Hanoi
