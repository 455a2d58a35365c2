import Hanoi.Folds.Distance
/-!
# A version of the distance on a move graph that the kernel can evaluate

It keeps a table of the distances from the start or a tower to the goal or a tower, and reads one
disk after another. In the table `some p` stands for the tower on `p`, and `none` for the start or the goal.
-/
namespace Hanoi.Folds

/-- `force m next` is `next m`, but the kernel evaluates `m` first, and so only once. -/
noncomputable def force (m : Nat) (next : Nat → Nat) : Nat := Nat.rec (next 0) (fun less _ => next (less + 1)) m

@[simp] theorem force_eq (m : Nat) (next : Nat → Nat) : force m next = next m := by
  cases m <;> rfl

def entry {α : Type} (own on_a on_b on_c : α) : Option Peg → α
  | none => own
  | some .a => on_a
  | some .b => on_b
  | some .c => on_c

@[simp] theorem entry_eq {α : Type} (f : Option Peg → α) :
    entry (f none) (f (some a)) (f (some b)) (f (some c)) = f := by
  funext i
  rcases i with _ | _ | _ | _ <;> rfl

abbrev Row := Option Peg → Nat

noncomputable def forceRow (row : Row) (next : Row → Nat) : Nat :=
  force (row none) fun own =>
  force (row (some a)) fun on_a =>
  force (row (some b)) fun on_b =>
  force (row (some c)) fun on_c => next (entry own on_a on_b on_c)

noncomputable def forceTable (table : Option Peg → Row) (next : (Option Peg → Row) → Nat) : Nat :=
  forceRow (table none) fun own =>
  forceRow (table (some a)) fun on_a =>
  forceRow (table (some b)) fun on_b =>
  forceRow (table (some c)) fun on_c => next (entry own on_a on_b on_c)

theorem forceTable_eq (table : Option Peg → Row) (next : (Option Peg → Row) → Nat) :
    forceTable table next = next table := by
  simp [forceTable, forceRow]

/-- The distance, given the pegs of the larger disks and the table for the smaller ones. -/
noncomputable def fromTable (arcs : Arcs) : State → State → (Option Peg → Row) → Nat
  | x :: s, y :: t, table =>
    let next i j := route arcs (i.getD x) (j.getD y) (table i j) (fun p => table i (some p))
      (fun p q => table (some p) (some q)) (fun p => table (some p) j)
    forceTable next (fromTable arcs s t)
  | _, _, table => table none none

theorem fromTable_eq (arcs : Arcs) (s t : Word) (k more : Nat) :
    fromTable arcs ((List.range' k more).map s) ((List.range' k more).map t)
      (fun i j => steps arcs k (i.elim s constant) (j.elim t constant)) = steps arcs (k + more) s t := by
  induction more generalizing k with
  | zero => rfl
  | succ more ih =>
    rw [List.range'_succ, List.map_cons, List.map_cons, fromTable, forceTable_eq]
    rw [Nat.add_comm more, ← Nat.add_assoc, ← ih]
    congr 1
    funext i j
    cases i <;> cases j <;> rfl

end Hanoi.Folds

namespace Hanoi.Quick
open Folds

/-- It can be evaluated only for states that have the same disks. -/
noncomputable def distance_along (arcs : Arcs) (s t : State) : Number :=
  if Connected arcs ∧ s.length = t.length then (fromTable arcs s t fun _ _ => 0 : Nat)
  else Hanoi.distance_along arcs s t

theorem distance_along_eq : Hanoi.distance_along = Quick.distance_along := by
  funext arcs s t
  rw [distance_along]
  split
  next given =>
    have by_table := fromTable_eq arcs (wordOf s) (wordOf t) 0 s.length
    have by_fold := distance_along_first given.left s.length (wordOf s) (wordOf t)
    have goal : first s.length (wordOf t) = t := given.right ▸ first_wordOf t
    rw [← List.range_eq_range', ← first, ← first, Nat.zero_add] at by_table
    rw [first_wordOf, goal] at by_table by_fold
    rw [by_fold, ← by_table]
    rfl
  next => rfl

end Hanoi.Quick
