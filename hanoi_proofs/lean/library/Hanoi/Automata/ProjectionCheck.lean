import Hanoi.Automata.TracksCheck
/-!
# The check that one automaton bounds the projection of another

The projection accepts if some value of one track, the hidden track, makes the source accept. A
certificate lists sets of states of the source. For the side `true`, the source can reach every state in
the current set. For the side `false`, it can reach no other state. One side needs far fewer sets than
both together. `Projection.lean` shows that the check is sound.
-/
namespace Hanoi.Automata

/-- The values of the tracks, with `x` on the track `hidden`. -/
noncomputable def withValue (value : Nat → Nat) (hidden x track : Nat) : Nat :=
  Bool.rec (value track) x (Nat.beq track hidden)

/--
A certificate that `result` bounds the projection of `source`. It is an automaton itself, over the visible
tracks. Its states are called nodes, and each has a set of states of the source and one state of the result.

The columns are checked in bands of equal width, which keeps the numbers that stand for sets short.
-/
structure Projection where
  (source result : Automaton)
  /-- The number of visible tracks. The hidden track comes after them, so this is its position. -/
  count : Nat
  /-- A bit for each track, which is set for base 3. -/
  ternary : Nat
  /-- The tracks that each automaton reads. -/
  (sourcePositions resultPositions : List Nat)
  /-- The number of bands, and the number of columns in each. -/
  (bands bandWidth : Nat)
  /-- The column of each letter, as entries of 16 bits. In the number of a letter, the last track counts least. -/
  columns : Nat
  /-- For each column and then each hidden digit, the column of the source, as entries of 16 bits. -/
  sourceColumns : Nat
  /-- For each column, that of the result, as entries of 16 bits. -/
  resultColumns : Nat
  /-- The number of nodes. -/
  size : Nat
  /-- The number of members in the set of a node. -/
  memberCount : Nat → Nat
  /-- The members of the set of a node, as entries of 16 bits. -/
  members : Nat → Nat
  /-- The state of the result at a node. -/
  state : Nat → Nat
  /-- For a node, the next node in each column, as entries of 16 bits. -/
  row : Nat → Nat
  /-- For the side `true`, how each member at node 0 is reached: `base * earlier member + hidden digit`. -/
  origin : Nat → Nat

namespace Projection

/-- The base of the hidden track. -/
def base (projection : Projection) : Nat :=
  baseOf projection.ternary projection.count

/-- The column of the source for a column of the certificate and a hidden digit. -/
def sourceColumn (projection : Projection) (column digit : Nat) : Nat :=
  entry projection.sourceColumns (Nat.add (Nat.mul projection.base column) digit)

/-- The next state of the source, for a column of the certificate and a hidden digit. -/
def move (projection : Projection) (state column digit : Nat) : Nat :=
  entry (projection.source.row state) (projection.sourceColumn column digit)

/-- The column of the letter whose digits are all zero. -/
def zeroColumn (projection : Projection) : Nat :=
  entry projection.columns (nat_lit 0)

/-- A table whose entries are 0, 1 and 2, so that it gives the digit of one track. -/
def digitTable : Nat := nat_lit 0x000200010000

/-- Checks the tracks, the columns of all letters, and that the result starts at node 0. -/
noncomputable def checkStart (projection : Projection) : Bool :=
  canRead projection.ternary (Nat.succ projection.count) projection.source projection.sourcePositions
  and_then canRead projection.ternary projection.count projection.result projection.resultPositions
  and_then Nat.ble (nat_lit 1) projection.size
  and_then Nat.beq (projection.state (nat_lit 0)) (nat_lit 0)
  and_then allLetters projection.ternary
    (descending projection.count) [projection.count] projection.sourcePositions projection.resultPositions
    (fun column digit source result =>
      force column fun column =>
        Nat.ble (Nat.succ column) (Nat.mul projection.bands projection.bandWidth)
        and_then Nat.beq (projection.sourceColumn column digit) source
        and_then Nat.beq (entry projection.resultColumns column) result)
    (Nat.succ projection.count) projection.columns digitTable projection.source.columns projection.result.columns

/-- Checks that a member at node 0 is the start, or follows from an earlier member while the visible digits are 0. -/
noncomputable def checkOrigin (projection : Projection) (index : Nat) : Bool :=
  Bool.rec
    (force (Nat.div (projection.origin index) projection.base) fun earlier =>
      Nat.ble (Nat.succ earlier) index
      and_then Nat.beq (entry (projection.members (nat_lit 0)) index)
        (projection.move (entry (projection.members (nat_lit 0)) earlier) projection.zeroColumn
          (Nat.mod (projection.origin index) projection.base)))
    true
    (Nat.beq (entry (projection.members (nat_lit 0)) index) (nat_lit 0))

/--
Checks the set at node 0, which allows for a hidden value that is longer than the visible ones. For the side
`false`, it must hold the start and stay the current set on leading zeros.
-/
noncomputable def checkFirstSet (projection : Projection) (side : Bool) : Bool :=
  Bool.rec
    (Nat.ble (nat_lit 1) (projection.memberCount (nat_lit 0))
      and_then Nat.beq (entry (projection.members (nat_lit 0)) (nat_lit 0)) (nat_lit 0)
      and_then Nat.beq (entry (projection.row (nat_lit 0)) projection.zeroColumn) (nat_lit 0))
    (allBelow (projection.memberCount (nat_lit 0)) projection.checkOrigin)
    side

/-- Tests that the source rejects in every state of a node's set. -/
noncomputable def allReject (projection : Projection) (node : Nat) : Bool :=
  allBelow (projection.memberCount node) fun index =>
    force (entry (projection.members node) index) fun state => Bool.rec true false (projection.source.accepting state)

/-- Checks that the set of a node bears out the result's answer there, if that answer is `side`. -/
noncomputable def checkAnswer (projection : Projection) (side : Bool) (node : Nat) : Bool :=
  Bool.rec true (Bool.rec side (Bool.rec true false side) (projection.allReject node))
    (sameBool (projection.result.accepting (projection.state node)) side)

/--
Where one state leads in the band that begins at the column `first`. The bit `next * bandWidth + offset` says
that the column `first + offset` can lead to the state `next`.
-/
noncomputable def successors (projection : Projection) (first state : Nat) : Nat :=
  unionBelow projection.bandWidth fun offset => unionBelow projection.base fun digit =>
    Nat.shiftLeft (nat_lit 1)
      (Nat.add (Nat.mul (projection.move state (Nat.add first offset) digit) projection.bandWidth) offset)

/-- Where the states of a node really lead in a band, in the same form as `successors`. -/
noncomputable def actual (projection : Projection) (first node : Nat) : Nat :=
  unionBelow (projection.memberCount node) fun index =>
    force (entry (projection.members node) index) (projection.successors first)

/-- The set of a node, with the bit `state * bandWidth` for each member. -/
noncomputable def spread (projection : Projection) (node : Nat) : Nat :=
  unionBelow (projection.memberCount node) fun index =>
    Nat.shiftLeft (nat_lit 1) (Nat.mul (entry (projection.members node) index) projection.bandWidth)

/-- The sets of the next nodes in a band, in the same form as `successors`. -/
noncomputable def claimed (projection : Projection) (first node : Nat) : Nat :=
  unionBelow projection.bandWidth fun offset =>
    Nat.shiftLeft (force (entry (projection.row node) (Nat.add first offset)) projection.spread) offset

/-- Checks the next nodes in a band: they have the result's next states, and sets that are right for the side. -/
noncomputable def checkBand (projection : Projection) (side : Bool) (first node : Nat) : Bool :=
  force (projection.state node) fun state =>
    (allBelow projection.bandWidth fun offset =>
      force (entry (projection.row node) (Nat.add first offset)) fun next =>
        Nat.ble (Nat.succ next) projection.size
        and_then Nat.beq (projection.state next)
          (entry (projection.result.row state) (entry projection.resultColumns (Nat.add first offset))))
    and_then Nat.beq (Nat.lor (projection.actual first node) (projection.claimed first node))
      (Bool.rec (projection.claimed first node) (projection.actual first node) side)

/-- Checks the task `band * size + node`. The first band of a node also checks its answer. -/
noncomputable def checkTask (projection : Projection) (side : Bool) (task : Nat) : Bool :=
  force (Nat.mod task projection.size) fun node =>
  force (Nat.mul (Nat.div task projection.size) projection.bandWidth) fun first =>
    projection.checkBand side first node
    and_then Bool.rec true (projection.checkAnswer side node) (Nat.beq first (nat_lit 0))

/-- Checks a certificate, except for the tasks below `checked`. -/
noncomputable def check (projection : Projection) (side : Bool) (checked : Nat) : Bool :=
  projection.checkStart
  and_then projection.checkFirstSet side
  and_then allBetween checked (Nat.mul projection.bands projection.size) (projection.checkTask side)

end Projection
end Hanoi.Automata
