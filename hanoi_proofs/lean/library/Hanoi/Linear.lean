import Hanoi.Variables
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

/-- Checks that `new` is `scale` times `old`, whatever the atoms are. -/
def isMultiple (scale : Number) (old new : Linear) : Bool := sorry

/-- Checks that `scale` times `x` is the sum of the atoms with these factors, less `bound`. -/
def hasFactors (scale : Number) (x : Linear) (factors : List Int) (bound : Int) : Bool := sorry

theorem rearrange_le (atoms : List Number) (left right left' right' : Linear) (scale : Number)
    (checked : (decide (0 < scale) && isMultiple scale (sub left right) (sub left' right')) = true) :
    left.value atoms ≤ right.value atoms ↔ left'.value atoms ≤ right'.value atoms := by
  sorry

theorem rearrange_eq (atoms : List Number) (left right left' right' : Linear) (scale : Number)
    (checked : (decide (scale ≠ 0) && isMultiple scale (sub left right) (sub left' right')) = true) :
    left.value atoms = right.value atoms ↔ left'.value atoms = right'.value atoms := by
  sorry

/-- Each atom is equal to the natural number that an automaton reads for it. -/
inductive Read : List Number → List Nat → Prop
  | nil : Read [] []
  | cons {x : Number} {v : Nat} {xs : List Number} {vs : List Nat} : x = v → Read xs vs → Read (x :: xs) (v :: vs)

theorem read_binary {x : Number} (binary : Binary x) : x = (nat x : Nat) := by
  sorry

theorem read_unary {d : Number} (unary : Unary d) : (2 : Number) ^ d = (power d : Nat) := by
  sorry

theorem to_dot_le (atoms : List Number) (values : List Nat) (read : Read atoms values) (left right : Linear)
    (scale : Number) (factors : List Int) (bound : Int)
    (checked : (decide (0 < scale) && hasFactors scale (sub left right) factors bound) = true) :
    left.value atoms ≤ right.value atoms ↔ dot factors values ≤ bound := by
  sorry

theorem to_dot_eq (atoms : List Number) (values : List Nat) (read : Read atoms values) (left right : Linear)
    (scale : Number) (factors : List Int) (bound : Int)
    (checked : (decide (scale ≠ 0) && hasFactors scale (sub left right) factors bound) = true) :
    left.value atoms = right.value atoms ↔ dot factors values = bound := by
  sorry

end Linear
end Hanoi
