import Hanoi.Automata.Loops
import Hanoi.Definitions
/-!
# Linear combinations of states

A weighted automaton is in several states at once, each with a weight. As in `Loops.lean`, the functions
that the kernel has to run are written with recursors.
-/
namespace Hanoi
open Automata

/-- States with their weights. A state may occur more than once, and its weights then add up. -/
abbrev Combination (σ : Type) := List (σ × Number)

namespace Combination
variable {σ τ : Type}

/-- The sum of each weight times the value that `f` gives its state. -/
noncomputable def total (v : Combination σ) (f : σ → Number) : Number :=
  List.rec 0 (fun entry _ rest => entry.2 * f entry.1 + rest) v

@[simp] theorem total_nil (f : σ → Number) : total [] f = 0 := rfl

@[simp] theorem total_cons (entry : σ × Number) (v : Combination σ) (f : σ → Number) :
    total (entry :: v) f = entry.2 * f entry.1 + total v f := rfl

@[simp] theorem total_single (state : σ) (f : σ → Number) : total [(state, 1)] f = f state := by
  simp [Rat.add_zero]

theorem total_add (v : Combination σ) (f g : σ → Number) :
    total v (fun state => f state + g state) = total v f + total v g := by
  induction v <;> grind [total_nil, total_cons]

theorem total_scale (v : Combination σ) (factor : Number) (f : σ → Number) :
    total v (fun state => factor * f state) = factor * total v f := by
  induction v <;> grind [total_nil, total_cons]

theorem total_congr {v : Combination σ} {f g : σ → Number} (same : ∀ entry ∈ v, f entry.1 = g entry.1) :
    total v f = total v g := by
  induction v with
  | nil => rfl
  | cons entry v ih =>
    rw [List.forall_mem_cons] at same
    rw [total_cons, total_cons, same.left, ih same.right]

/-! ## Building combinations -/

/-- Puts `v` in front of `rest`, with its states renamed and its weights multiplied by `factor`. -/
noncomputable def addTo (rest : Combination τ) (factor : Number) (rename : σ → τ) (v : Combination σ) :
    Combination τ :=
  List.rec rest (fun entry _ later => (rename entry.1, Rat.mul factor entry.2) :: later) v

@[simp] theorem total_addTo (rest : Combination τ) (factor : Number) (rename : σ → τ) (v : Combination σ)
    (f : τ → Number) :
    total (addTo rest factor rename v) f = factor * total v (fun state => f (rename state)) + total rest f := by
  induction v with
  | nil => grind [total_nil, show addTo rest factor rename [] = rest from rfl]
  | cons entry v ih =>
    show factor * entry.2 * f (rename entry.1) + total (addTo rest factor rename v) f = _
    grind [total_cons]

/-- Replaces each state by the combination that `next` gives for it. -/
noncomputable def bind (v : Combination σ) (next : σ → Combination τ) : Combination τ :=
  List.rec [] (fun entry _ rest => addTo rest entry.2 (fun state => state) (next entry.1)) v

@[simp] theorem total_bind (v : Combination σ) (next : σ → Combination τ) (f : τ → Number) :
    total (bind v next) f = total v fun state => total (next state) f := by
  induction v with
  | nil => rfl
  | cons entry v ih =>
    show total (addTo (bind v next) entry.2 (fun state => state) (next entry.1)) f = _
    rw [total_addTo, ih, total_cons]

/-- Each state of `u` with each state of `v`, and the product of their weights. -/
noncomputable def pairs (u : Combination σ) (v : Combination τ) : Combination (σ × τ) :=
  List.rec [] (fun entry _ rest => addTo rest entry.2 (Prod.mk entry.1) v) u

theorem total_pairs (u : Combination σ) (v : Combination τ) (f : σ → Number) (g : τ → Number) :
    total (pairs u v) (fun state => f state.1 * g state.2) = total u f * total v g := by
  induction u with
  | nil => exact (Rat.zero_mul _).symm
  | cons entry u ih =>
    show total (addTo (pairs u v) entry.2 (Prod.mk entry.1) v) _ = _
    simp only [total_addTo, total_scale, total_cons, ih]
    grind

/-- The entries of `u`, and then those of `v`. -/
noncomputable def join (u v : Combination σ) : Combination σ :=
  List.rec v (fun entry _ rest => entry :: rest) u

@[simp] theorem total_join (u v : Combination σ) (f : σ → Number) : total (join u v) f = total u f + total v f := by
  induction u with
  | nil => exact (Rat.zero_add _).symm
  | cons entry u ih =>
    show entry.2 * f entry.1 + total (join u v) f = _
    rw [ih, total_cons, Rat.add_assoc]

/-! ## Comparing combinations -/

/-- Adds a weight to that of a state, or else adds the state at the end. -/
noncomputable def insert (state : Nat) (weight : Number) (v : Combination Nat) : Combination Nat :=
  List.rec
    [(state, weight)]
    (fun entry others rest =>
      Bool.rec (entry :: rest) ((state, Rat.add weight entry.2) :: others) (Nat.beq state entry.1))
    v

theorem total_insert (state : Nat) (weight : Number) (v : Combination Nat) (f : Nat → Number) :
    total (insert state weight v) f = weight * f state + total v f := by
  induction v with
  | nil => rfl
  | cons entry v ih =>
    show total (Bool.rec (entry :: insert state weight v) ((state, weight + entry.2) :: v) (Nat.beq state entry.1)) f = _
    cases same : Nat.beq state entry.1
    · grind [total_cons]
    · grind [total_cons, Nat.eq_of_beq_eq_true same]

/-- The same combination, with each state only once. -/
noncomputable def collected (v : Combination Nat) : Combination Nat :=
  List.rec [] (fun entry _ rest => force entry.1 fun state => insert state entry.2 rest) v

@[simp] theorem total_collected (v : Combination Nat) (f : Nat → Number) : total (collected v) f = total v f := by
  induction v with
  | nil => rfl
  | cons entry v ih =>
    show total (force entry.1 fun state => insert state entry.2 (collected v)) f = _
    rw [force_eq, total_insert, ih, total_cons]

/-- Tests every item of a list. -/
noncomputable def allItems {α : Type} (items : List α) (test : α → Bool) : Bool :=
  List.rec true (fun item _ rest => test item and_then rest) items

@[simp] theorem allItems_iff {α : Type} {items : List α} {test : α → Bool} :
    allItems items test = true ↔ ∀ item ∈ items, test item = true := by
  induction items with
  | nil => exact iff_of_true rfl nofun
  | cons item items ih =>
    show (test item and_then allItems items test) = true ↔ _
    rw [and_then_eq, Bool.and_eq_true, ih, List.forall_mem_cons]

/-- Tests that the weights of each state add up to 0. -/
noncomputable def vanishes (v : Combination Nat) : Bool :=
  allItems (collected v) fun entry => Nat.beq entry.2.num.natAbs (nat_lit 0)

theorem total_of_vanishes {v : Combination Nat} (zero : vanishes v = true) (f : Nat → Number) : total v f = 0 := by
  rw [vanishes, allItems_iff] at zero
  rw [← total_collected]
  generalize collected v = u at zero
  induction u with
  | nil => rfl
  | cons entry u ih =>
    rw [List.forall_mem_cons] at zero
    have weight : entry.2 = 0 := Rat.num_eq_zero.mp (Int.natAbs_eq_zero.mp (Nat.eq_of_beq_eq_true zero.left))
    rw [total_cons, ih zero.right, weight, Rat.zero_mul, Rat.add_zero]

/-- Tests that each state has the same weight in both combinations. -/
noncomputable def same (u v : Combination Nat) : Bool :=
  vanishes (addTo u (-1) (fun state => state) v)

theorem total_of_same {u v : Combination Nat} (equal : same u v = true) (f : Nat → Number) : total u f = total v f := by
  have zero := total_of_vanishes equal f
  rw [total_addTo] at zero
  grind

end Combination
end Hanoi
