import Hanoi.Automata.Loops
/-!
# Packed tables

A certificate gives each of its tables as a function, which it builds from long literals with the
definitions here. The checks hold for any function, so no theorem is about these definitions.
-/
namespace Hanoi.Automata

/-- A table whose entries of `bits` bits each all lie in one number. -/
def table (bits entries index : Nat) : Nat :=
  Nat.mod (Nat.shiftRight entries (Nat.mul bits index)) (Nat.shiftLeft (nat_lit 1) bits)

/-- A table of Booleans, with one bit for each. -/
def flags (entries index : Nat) : Bool :=
  Nat.beq (Nat.land (Nat.shiftRight entries index) (nat_lit 1)) (nat_lit 1)

/-- A list of numbers. A node holds those at the even places on one side, and the others on the other side. -/
inductive Pages
  | page (entries : Nat)
  | node (even odd : Pages)

/-- The number at a place in the list. -/
noncomputable def Pages.get (pages : Pages) : Nat → Nat :=
  Pages.rec
    (fun entries _ => entries)
    (fun _ _ even odd place =>
      force (Nat.div place (nat_lit 2)) (Bool.rec odd even (Nat.beq (Nat.mod place (nat_lit 2)) (nat_lit 0))))
    pages

/-- A table that is spread over pages, because the time to read a literal grows with the square of its length. -/
noncomputable def pagedTable (bits perPage : Nat) (pages : Pages) (index : Nat) : Nat :=
  force (Nat.div index perPage) fun page => table bits (pages.get page) (Nat.mod index perPage)

/-- A long number, put together from its lowest `bits` bits and the others. -/
def joined (bits low high : Nat) : Nat :=
  Nat.add low (Nat.shiftLeft high bits)

end Hanoi.Automata
