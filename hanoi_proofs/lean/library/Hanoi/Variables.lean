import Hanoi.Definitions
/-!
# The variables of a proof, and the numbers that automata read for them

An automaton reads one natural number on each of its tracks, most significant digit first.
A proof has three kinds of variable:

* A number `x` with `Binary x` is read as `nat x`, in base 2.
* A number `d` with `Unary d` is read as `power d`, in base 2. It has a single one, at place `d`.
* A state `s` with `s ∈ states n` and `Unary n` is read as `code s`, in base 3.
-/
namespace Hanoi

/-- `x` is a natural number, which automata read in binary. -/
def Binary (x : Number) : Prop := ∃ k : Nat, x = k

/-- `d` is a natural number, which automata read as a power of 2. -/
def Unary (d : Number) : Prop := ∃ k : Nat, d = k

def power (d : Number) : Nat := 2 ^ nat d

def Peg.digit : Peg → Nat
  | .a => 0
  | .b => 1
  | .c => 2

/-- The state as a number in base 3, whose last digit is the peg of disk 1. -/
def code : State → Nat
  | [] => 0
  | p :: larger => p.digit + 3 * code larger

/-! ## The relations that have an automaton of their own -/

/-- The disk at position `i` of `s`, counting from 0, lies on peg `p`. -/
def On (s : State) (i : Number) (p : Peg) : Prop := item s i = p

/-- The distance from `s` to `t` is `k`. -/
def IsDistance (s t : State) (k : Number) : Prop := distance s t = k

/-- There are two shortest paths from `s` to `t`. -/
abbrev HasTwoPaths (s t : State) : Prop := len (shortest_paths s t) = 2

/-- `z` has the bits that are common to `x` and `y`. -/
def IsCommonBits (x y z : Number) : Prop := common_bits x y = z

/-- The number of ones of `x` in binary. -/
def ones (x : Nat) : Nat := (List.range (x.log2 + 1)).countP x.testBit

/-- The number of ones of `x` in binary, modulo `m`. -/
def ones_modulo (x m : Number) : Number := (ones (nat x) % nat m : Nat)

/-- The number of ones of `x` in binary, modulo `m`, is from `low` to `high`. -/
def OnesBetween (x m low high : Number) : Prop := low ≤ ones_modulo x m ∧ ones_modulo x m ≤ high

end Hanoi
