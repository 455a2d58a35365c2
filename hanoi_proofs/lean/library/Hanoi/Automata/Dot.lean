/-!
# Linear sums

The left side of a linear atom, in the form that the checker of automata knows.
-/
namespace Hanoi

/-- The sum of each factor times its value, as far as the shorter list goes. -/
def dot (factors : List Int) (values : List Nat) : Int :=
  match factors, values with
  | c :: cs, v :: vs => c * v + dot cs vs
  | _, _ => 0

end Hanoi
