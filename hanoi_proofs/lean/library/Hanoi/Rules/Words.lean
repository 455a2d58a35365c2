import Hanoi.Variables
/-!
# The rules from which the exporter builds a proof

The exporter reads the statements of the theorems in this folder, and rewrites a claim with them
until only relations that have an automaton are left. So a new rule needs no change in Python.

A rule is an equivalence or an equation. The exporter matches its left side, and treats each
hypothesis in one of four ways:

* A hint, such as `Small x`, is always true in Lean. It tells the exporter when to use the rule.
* `Binary x`, `Unary x` or `x ∈ states n`, where `x` is on the left side, must be known of a variable.
* `Binary x`, `Unary x` or `x ∈ xs`, where `x` is not on the left side, brings in `x` as a new variable.
* Any other hypothesis is a condition, which automata decide together with the rest.

The namespace of a rule says when it is tried. Within a namespace, earlier rules come first.

1. `Equivalence` rules rewrite a whole proposition.
2. `Simplification` rules rewrite a term, the outermost first. After them, an `if` is split into its
   cases, and a linear comparison is brought into a normal form.
3. `Naming` rules replace a term by a new variable, the outermost first.
4. `Fallback` rules rewrite a whole proposition to which nothing else applies.
5. `Counting` rules are for a comparison that automata cannot decide. They rewrite it, or a number in it, into
   a form that weighted automata take.
6. `Values` rules take such a comparison apart by a list of values that the exporter supplies.

This file has the hints, and the words that only rules use.
-/
namespace Hanoi

/-! ## Hints -/

/-- The value is written out, as `3` and `a` are. -/
def Constant {α : Type} (_ : α) : Prop := True

/-- The number has a variable. -/
def Varying (_ : Number) : Prop := True

/-- The number has no variable, and is greater than 0. -/
def Positive (_ : Number) : Prop := True

/-- The number is a constant from 1 to 32, so that each value below it can be a case of its own. -/
def Few (_ : Number) : Prop := True

/-- The number is a whole constant from 1 to 1,000, so that an automaton can count up to it. -/
def Modulus (_ : Number) : Prop := True

/-- The number counts disks, or the list holds numbers that do. -/
def Small {α : Type} (_ : α) : Prop := True

/-- The number or the list is not `Small`. -/
def Large {α : Type} (_ : α) : Prop := True

/-- The number is made from whole numbers without dividing. -/
def Integral (_ : Number) : Prop := True

/-- The number is not a unary variable. -/
def NotUnary (_ : Number) : Prop := True

/-- The list picks some numbers from a range, as a stack does. -/
def Picked (_ : List Number) : Prop := True

/-- The list has the states or the moves of a path, or some of them. -/
def OfAPath {α : Type} (_ : List α) : Prop := True

/-- The rule assumes that some number is not negative. If that fails, a second attempt leaves it out. -/
def Optimistic : Prop := True

/-! ## Words -/

/-- `x` is a whole multiple of `m`. -/
def Divides (m x : Number) : Prop := ∃ k : Int, x = m * k

/-- Each item is less than those after it. -/
def Rising (xs : List Number) : Prop := xs.Pairwise (· < ·)

/-- At least `k` items are greater than `x`. -/
def ItemsAbove (xs : List Number) (x k : Number) : Prop := k ≤ len (filter xs fun y => x < y)

/-- `u` is one move nearer to `t` than `s` is. -/
abbrev Nearer (s t u : State) : Prop := distance u t + 1 = distance s t

/--
`u` is `k` moves along the only shortest path from `s` to `t`. The distance from `s` to `u` comes first, so that
the automata for the other two need not follow every `u`.
-/
def Visits (s t u : State) (k : Number) : Prop :=
  len s = len t ∧ count_shortest_paths s t = 1 ∧
    ∃ rest, Binary rest ∧ (distance s u = k ∧ IsDistance u t rest) ∧ distance s t = k + rest

end Hanoi
