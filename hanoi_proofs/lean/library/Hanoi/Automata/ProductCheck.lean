import Hanoi.Automata.TracksCheck
/-!
# The check that one automaton is the product of two others

A certificate lists the triples of states that the three automata can be in together. `Product.lean`
shows that the check is sound.
-/
namespace Hanoi.Automata

/-- The ways to join two propositions. -/
inductive Connective
  | and
  | or
  | implies

/-- Joins two propositions. -/
def Connective.Holds (connective : Connective) (P Q : Prop) : Prop :=
  Connective.rec (P ∧ Q) (P ∨ Q) (P → Q) connective

/-- Joins two Booleans. -/
noncomputable def Connective.apply (connective : Connective) (p q : Bool) : Bool :=
  Connective.rec (Bool.rec false q p) (Bool.rec q true p) (Bool.rec true q p) connective

/--
A certificate that `result` is the product of `left` and `right`. It is an automaton itself, over the
joint tracks. Its states are called nodes, and each stands for one state of each of the three automata.
-/
structure Product where
  (left right result : Automaton)
  /-- The number of joint tracks. -/
  count : Nat
  /-- A bit for each joint track, which is set for base 3. -/
  ternary : Nat
  /-- The joint tracks that each automaton reads. -/
  (leftPositions rightPositions resultPositions : List Nat)
  /-- The number of columns. -/
  width : Nat
  /-- The column of each letter, as entries of 16 bits. In the number of a letter, the last track counts least. -/
  columns : Nat
  /-- For each column, that of each automaton, as entries of 16 bits. -/
  (leftColumns rightColumns resultColumns : Nat)
  /-- The number of nodes. -/
  size : Nat
  /-- The states of the three automata at a node, joined by `triple`. -/
  states : Nat → Nat
  /-- For a node, the next node in each column, as entries of 16 bits. -/
  row : Nat → Nat

/-- Three entries of 16 bits in one number. -/
def triple (first second third : Nat) : Nat :=
  Nat.add first (Nat.mul (nat_lit 65536) (Nat.add second (Nat.mul (nat_lit 65536) third)))

namespace Product

/-- Checks the tracks, the columns of all letters, and that all three automata start at node 0. -/
noncomputable def checkStart (product : Product) : Bool :=
  canRead product.ternary product.count product.left product.leftPositions
  and_then canRead product.ternary product.count product.right product.rightPositions
  and_then canRead product.ternary product.count product.result product.resultPositions
  and_then Nat.ble (nat_lit 1) product.size
  and_then Nat.beq (product.states (nat_lit 0)) (nat_lit 0)
  and_then allLetters product.ternary
    (descending product.count) product.leftPositions product.rightPositions product.resultPositions
    (fun column left right result =>
      force column fun column =>
        Nat.ble (Nat.succ column) product.width
        and_then Nat.beq (entry product.leftColumns column) left
        and_then Nat.beq (entry product.rightColumns column) right
        and_then Nat.beq (entry product.resultColumns column) result)
    product.count product.columns product.left.columns product.right.columns product.result.columns

/-- Checks that the result gives the right answer at a node, and that each column leads to the right node. -/
noncomputable def checkNode (product : Product) (connective : Connective) (node : Nat) : Bool :=
  force (entry (product.states node) (nat_lit 0)) fun left =>
  force (entry (product.states node) (nat_lit 1)) fun right =>
  force (entry (product.states node) (nat_lit 2)) fun result =>
    sameBool (product.result.accepting result)
      (connective.apply (product.left.accepting left) (product.right.accepting right))
    and_then allBelow product.width fun column =>
      force (entry (product.row node) column) fun next =>
        Nat.ble (Nat.succ next) product.size
        and_then Nat.beq (product.states next)
          (triple
            (entry (product.left.row left) (entry product.leftColumns column))
            (entry (product.right.row right) (entry product.rightColumns column))
            (entry (product.result.row result) (entry product.resultColumns column)))

/-- Checks a certificate, except for the nodes below `checked`. -/
noncomputable def check (product : Product) (connective : Connective) (checked : Nat) : Bool :=
  product.checkStart and_then allBetween checked product.size (product.checkNode connective)

end Product
end Hanoi.Automata
