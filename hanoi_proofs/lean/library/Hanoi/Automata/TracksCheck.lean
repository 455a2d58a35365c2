import Hanoi.Automata.Automaton
/-!
# Several automata that read the same tracks

An operation numbers the tracks of all its automata from 0, and each automaton reads those at some
positions. The checks here compare the automata's columns on all letters over these joint tracks.
`Tracks.lean` shows what the checks mean.
-/
namespace Hanoi.Automata

/-- The value at a position in a list, or 0 if the list is too short. -/
noncomputable def nth (values : List Nat) : Nat → Nat :=
  List.rec (fun _ => nat_lit 0) (fun value _ rest position => Nat.rec value (fun before _ => rest before) position)
    values

/-- The values of the tracks at some positions. -/
noncomputable def pick (positions : List Nat) (value : Nat → Nat) : List Nat :=
  List.rec [] (fun position _ rest => value position :: rest) positions

/-- The base of a track. `ternary` has a bit for each track, which is set for base 3. -/
def baseOf (ternary track : Nat) : Nat :=
  Nat.add (nat_lit 2) (Nat.mod (Nat.shiftRight ternary track) (nat_lit 2))

/-- Tests that the positions are below `count`, and that the tracks there have these bases. -/
noncomputable def basesMatch (ternary count : Nat) (positions : List Nat) : List Nat → Bool :=
  List.rec
    (fun bases => List.rec true (fun _ _ _ => false) bases)
    (fun position _ rest bases =>
      List.rec false
        (fun base others _ =>
          Nat.ble (Nat.succ position) count and_then Nat.beq base (baseOf ternary position) and_then rest others)
        bases)
    positions

/-- Tests that an automaton can read the tracks at these positions, among `count` tracks. -/
noncomputable def canRead (ternary count : Nat) (A : Automaton) (positions : List Nat) : Bool :=
  A.ignoresZeros and_then basesMatch ternary count positions A.bases

/-- The number of the letter that is made of the digits at some positions. -/
noncomputable def letterAt (ternary : Nat) (positions : List Nat) (digit : Nat → Nat) : Nat :=
  List.rec (nat_lit 0) (fun position _ rest => Nat.add (digit position) (Nat.mul (baseOf ternary position) rest))
    positions

/-- What a digit on a track counts in the number of the letter at some positions. -/
noncomputable def stride (ternary : Nat) (positions : List Nat) (track : Nat) : Nat :=
  List.rec (nat_lit 0)
    (fun position _ rest =>
      Bool.rec (Nat.mul (baseOf ternary position) rest) (Nat.succ (Nat.mul (baseOf ternary position) rest))
        (Nat.beq position track))
    positions

/-- In a table with an entry for each letter, the bits of those letters that use only the first `count` tracks. -/
noncomputable def mask (ternary : Nat) (positions : List Nat) (count : Nat) : Nat :=
  Nat.rec (nat_lit 65535)
    (fun track rest => unionBelow (baseOf ternary track) fun digit =>
      Nat.shiftLeft rest (Nat.mul (nat_lit 16) (Nat.mul digit (stride ternary positions track))))
    count

/-- What is left of a table of letters when a track has the given digit. Only the tracks before it are still open. -/
noncomputable def restrict (ternary : Nat) (positions : List Nat) (track digit entries : Nat) : Nat :=
  Nat.land (Nat.shiftRight entries (Nat.mul (nat_lit 16) (Nat.mul digit (stride ternary positions track))))
    (mask ternary positions track)

/--
Tests the entries of four tables on every letter over `count` tracks. Each table reads the tracks at its
own positions. The digits are chosen one track at a time. Many choices leave the same four tables, and
the kernel remembers the result for them, so it visits far fewer letters than there are.
-/
noncomputable def allLetters (ternary : Nat) (positions₁ positions₂ positions₃ positions₄ : List Nat)
    (test : Nat → Nat → Nat → Nat → Bool) (count : Nat) : Nat → Nat → Nat → Nat → Bool :=
  Nat.rec
    (fun table₁ table₂ table₃ table₄ =>
      test (entry table₁ (nat_lit 0)) (entry table₂ (nat_lit 0)) (entry table₃ (nat_lit 0)) (entry table₄ (nat_lit 0)))
    (fun track rest table₁ table₂ table₃ table₄ =>
      allBelow (baseOf ternary track) fun digit =>
        force (restrict ternary positions₁ track digit table₁) fun table₁ =>
        force (restrict ternary positions₂ track digit table₂) fun table₂ =>
        force (restrict ternary positions₃ track digit table₃) fun table₃ =>
        force (restrict ternary positions₄ track digit table₄) fun table₄ =>
          rest table₁ table₂ table₃ table₄)
    count

/-- The positions from `count - 1` down to 0. -/
noncomputable def descending (count : Nat) : List Nat :=
  Nat.rec [] (fun position rest => position :: rest) count

end Hanoi.Automata
