import Hanoi.Automata.TracksCheck
/-!
# The check that an automaton decides a linear equation or inequality

One more binary digit of each value doubles the sum, and adds the factors whose digit is 1. A certificate
lists intervals of sums, such that each letter maps each interval into another. An end may be infinite, so a
few intervals cover all sums, however large the constant is. `Linear.lean` shows that the check is sound.
-/
namespace Hanoi.Automata

/-- How a sum is compared with its bound. -/
inductive Relation
  | atMost
  | equal

/-- Compares a sum with its bound. -/
def Relation.Holds (relation : Relation) (sum bound : Int) : Prop :=
  Relation.rec (sum ≤ bound) (sum = bound) relation

/--
A certificate that `result` decides a linear atom. It is an automaton itself, with one binary track for
each factor. Its states are called nodes, and each has an interval of sums and one state of the result.

The kernel is quick only on natural numbers. So `offset` is added to the ends of each interval, and an end
that is 0 stands for infinity.
-/
structure Linear where
  result : Automaton
  /-- The tracks that the result reads. -/
  positions : List Nat
  /-- The number of columns. -/
  width : Nat
  /-- The column of each letter, as entries of 16 bits. -/
  columns : Nat
  /-- For a column, the value of `gain` for its letters. -/
  gains : Nat → Nat
  /-- For each column, that of the result, as entries of 16 bits. -/
  resultColumns : Nat
  /-- The number of nodes. -/
  size : Nat
  offset : Nat
  /-- The ends of the interval of a node, which both belong to it. -/
  (low high : Nat → Nat)
  /-- The state of the result at a node. -/
  state : Nat → Nat
  /-- For a node, the next node in each column, as entries of 16 bits. -/
  row : Nat → Nat

/-- The most that one letter can take away from the sum. -/
noncomputable def greatestLoss (factors : List Int) : Nat :=
  List.rec (nat_lit 0) (fun factor _ rest => Nat.add (Int.toNat (Int.neg factor)) rest) factors

/-- What a letter adds to the sum, plus `greatestLoss`, which makes it a natural number. -/
noncomputable def gain (factors : List Int) : List Nat → Nat :=
  List.rec
    (fun _ => nat_lit 0)
    (fun factor _ rest digits =>
      List.rec (nat_lit 0)
        (fun digit others _ =>
          Nat.add (Bool.rec (Int.toNat factor) (Int.toNat (Int.neg factor)) (Nat.beq digit (nat_lit 0))) (rest others))
        digits)
    factors

/-- The base 2 for each factor. -/
noncomputable def binary (factors : List Int) : List Nat :=
  List.rec [] (fun _ _ rest => nat_lit 2 :: rest) factors

/-- Tests that an end of an interval is infinite, or else that the condition holds. -/
noncomputable def infiniteOr (intervalEnd : Nat) (condition : Bool) : Bool :=
  Bool.rec condition true (Nat.beq intervalEnd (nat_lit 0))

/-- Tests that an end of an interval is finite, and that the condition holds. -/
noncomputable def finiteAnd (intervalEnd : Nat) (condition : Bool) : Bool :=
  Nat.ble (nat_lit 1) intervalEnd and_then condition

namespace Linear

/-- The bound, with the offset added. -/
def shiftedBound (linear : Linear) (bound : Int) : Nat :=
  Int.toNat (Int.add bound (Int.ofNat linear.offset))

/-- Checks the tracks, the columns of all letters, and that node 0 has the sum 0 and the result's start. -/
noncomputable def checkStart (linear : Linear) (factors : List Int) : Bool :=
  canRead (nat_lit 0) factors.length linear.result linear.positions
  and_then Nat.ble (nat_lit 1) linear.size
  and_then Nat.beq (linear.state (nat_lit 0)) (nat_lit 0)
  and_then Nat.ble (linear.low (nat_lit 0)) linear.offset
  and_then infiniteOr (linear.high (nat_lit 0)) (Nat.ble linear.offset (linear.high (nat_lit 0)))
  and_then allDigits (binary factors) fun digits =>
    force (entry linear.columns (letter (binary factors) digits)) fun column =>
      Nat.ble (Nat.succ column) linear.width
      and_then Nat.beq (linear.gains column) (gain factors digits)
      and_then Nat.beq (entry linear.resultColumns column)
        (entry linear.result.columns (letterAt (nat_lit 0) linear.positions (nth digits)))

/-- Checks that an answer is right for all sums from `low` to `high`. All three numbers include the offset. -/
noncomputable def checkAnswer (relation : Relation) (bound low high : Nat) (answer : Bool) : Bool :=
  Relation.rec
    (Bool.rec (Nat.ble (Nat.succ bound) low) (finiteAnd high (Nat.ble high bound)) answer)
    (Bool.rec
      (Bool.rec (finiteAnd high (Nat.ble (Nat.succ high) bound)) true (Nat.ble (Nat.succ bound) low))
      (Nat.beq low bound and_then Nat.beq high bound)
      answer)
    relation

/-- Checks the result's answer at a node, and that each column maps the node's interval into that of the next. -/
noncomputable def checkNode (linear : Linear) (factors : List Int) (relation : Relation) (bound : Int) (node : Nat) :
    Bool :=
  force (linear.state node) fun state =>
    checkAnswer relation (linear.shiftedBound bound) (linear.low node) (linear.high node) (linear.result.accepting state)
    and_then allBelow linear.width fun column =>
      force (entry (linear.row node) column) fun next =>
        Nat.ble (Nat.succ next) linear.size
        and_then Nat.beq (linear.state next) (entry (linear.result.row state) (entry linear.resultColumns column))
        and_then infiniteOr (linear.low next) (finiteAnd (linear.low node)
          (Nat.ble (Nat.add (linear.low next) (Nat.add linear.offset (greatestLoss factors)))
            (Nat.add (Nat.mul (nat_lit 2) (linear.low node)) (linear.gains column))))
        and_then infiniteOr (linear.high next) (finiteAnd (linear.high node)
          (Nat.ble (Nat.add (Nat.mul (nat_lit 2) (linear.high node)) (linear.gains column))
            (Nat.add (linear.high next) (Nat.add linear.offset (greatestLoss factors)))))

/-- Checks a certificate, except for the nodes below `checked`. -/
noncomputable def check (linear : Linear) (factors : List Int) (relation : Relation) (bound : Int) (checked : Nat) :
    Bool :=
  Nat.ble (nat_lit 1) (linear.shiftedBound bound)
  and_then linear.checkStart factors
  and_then allBetween checked linear.size (linear.checkNode factors relation bound)

end Linear
end Hanoi.Automata
