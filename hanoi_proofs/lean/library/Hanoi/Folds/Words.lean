import Hanoi.Puzzle.Walks
/-!
# States as words, and folds that read them from the smallest disk up

A word gives a peg to every disk, so its first `k` letters are a state with `k` disks. A fold is a
function of `k` whose next value follows from the next letters. The folds here are the registers of
the method `induction`, and an invariant of theirs is proved by induction on `k`.
-/
namespace Hanoi.Folds
open Puzzle (third)

abbrev Word := Nat → Peg

/-- The state that the first `k` letters give. -/
def first (k : Nat) (s : Word) : State := (List.range k).map s

/-- The word of the towers on `p`. -/
def constant (p : Peg) : Word := fun _ => p

def wordOf (s : State) : Word := fun i => s.getD i a

variable {s t : Word} {p q x : Peg} {k : Nat}

@[simp] theorem constant_apply : constant p k = p := rfl

theorem first_succ : first (k + 1) s = first k s ++ [s k] := by
  simp [first, List.range_succ]

@[simp] theorem length_first : (first k s).length = k := by
  simp [first]

theorem first_constant : first k (constant p) = List.replicate k p :=
  List.eq_replicate_iff.mpr (by simp +contextual [first])

theorem first_wordOf (s : State) : first s.length (wordOf s) = s :=
  List.ext_getElem length_first fun i _ inside => by simp [first, wordOf, inside]

theorem first_succ_inj : first (k + 1) s = first (k + 1) t ↔ first k s = first k t ∧ s k = t k := by
  simp [first_succ]

/-! ## The folds -/

def power (base : Int) : Nat → Int
  | 0 => 1
  | k + 1 => base * power base k

def dot : List Int → List Int → Int
  | factor :: factors, xs => factor * xs.headD 0 + dot factors xs.tail
  | [], _ => 0

/-- The terms `k`, `k + 1` and so on of a linear recurrence, as many as it has `starts`. -/
def window (factors starts : List Int) : Nat → List Int
  | 0 => starts
  | k + 1 => (window factors starts k ++ [dot factors (window factors starts k)]).tail

@[simp] theorem length_window {factors starts : List Int} : (window factors starts k).length = starts.length := by
  induction k <;> simp [window, *]

/-- The number of a peg. -/
def rank : Peg → Int
  | .a => 0
  | .b => 1
  | .c => 2

/-- The number of the peg of the largest disk. -/
def largest (s : Word) : Nat → Int
  | 0 => 0
  | k + 1 => rank (s k)

/-- The number of the peg at position `i`, once that has been read. -/
def atPosition (i : Nat) (s : Word) : Nat → Int
  | 0 => 0
  | k + 1 => if k = i then rank (s k) else atPosition i s k

/-- The two states are equal. -/
def same (s t : Word) : Nat → Bool
  | 0 => true
  | k + 1 => same s t k && s k = t k

/-- No disk so far is on `p` or `q`, so a larger one may yet move from one to the other. -/
def pending (s : Word) (p q : Peg) : Nat → Bool
  | 0 => true
  | k + 1 => pending s p q k && s k ≠ p && s k ≠ q

/-- One of the disks so far can move from `p` to `q`. -/
def hasMoved (s : Word) (p q : Peg) : Nat → Bool
  | 0 => false
  | k + 1 => hasMoved s p q k || (pending s p q k && s k = p)

/-- The word after the move from `p` to `q`. A state in which that move is not legal stays as it is. -/
def moved (s : Word) (p q : Peg) : Word := fun k => if pending s p q k ∧ s k = p then q else s k

theorem moved_apply : moved s p q k = if pending s p q k ∧ s k = p then q else s k := rfl

/-! ## What the folds mean -/

theorem same_iff : same s t k ↔ first k s = first k t := by
  induction k with
  | zero => simp [same, first]
  | succ k ih => simp [same, first_succ_inj, ih]

theorem pending_iff : pending s p q k ↔ p ∉ first k s ∧ q ∉ first k s := by
  induction k with
  | zero => simp [pending, first]
  | succ k ih => grind [pending, first_succ]

theorem first_of_pending (different : p ≠ q) (free : pending s p q k) : first k s = first k (constant (third p q)) := by
  rw [first_constant]
  refine List.eq_replicate_iff.mpr ⟨length_first, fun r present => (Puzzle.eq_third_iff different).mpr ?_⟩
  grind [pending_iff]

theorem canMove_add_largest {u : State} (different : p ≠ q) :
    CanMove (u ++ [x]) p q ↔ CanMove u p q ∨ ((p ∉ u ∧ q ∉ u) ∧ x = p) := by
  have source := List.idxOf_lt_length_iff (l := u) (a := p)
  have target := List.idxOf_lt_length_iff (l := u) (a := q)
  have := List.idxOf_le_length (l := u) (a := p)
  have := List.idxOf_le_length (l := u) (a := q)
  simp only [canMove_iff_idxOf, List.idxOf_append, List.idxOf_cons, List.idxOf_nil, cond_eq_ite, beq_iff_eq]
  grind only

theorem after_add_largest {u : State} (legal : CanMove u p q) : after (u ++ [x]) p q = after u p q ++ [x] := by
  obtain ⟨-, smaller, larger, source_free, -, rfl⟩ := canMove_iff_append.mp legal
  simp [after_append source_free]

theorem hasMoved_iff (different : p ≠ q) : hasMoved s p q k ↔ CanMove (first k s) p q := by
  induction k with
  | zero => simp [hasMoved, first, canMove_iff_idxOf]
  | succ k ih =>
    rw [first_succ, canMove_add_largest different, ← ih, ← pending_iff]
    simp [hasMoved]

theorem not_pending (made : hasMoved s p q k) : pending s p q k = false := by
  induction k with
  | zero => simp [hasMoved] at made
  | succ k ih => grind [hasMoved, pending]

theorem first_moved (different : p ≠ q) :
    first k (moved s p q) = if hasMoved s p q k then after (first k s) p q else first k s := by
  induction k with
  | zero => rfl
  | succ k ih =>
    rw [first_succ, first_succ, ih, hasMoved, moved_apply]
    by_cases made : hasMoved s p q k
    · simp [made, not_pending made, after_add_largest ((hasMoved_iff different).mp made)]
    · by_cases now : pending s p q k ∧ s k = p
      · simp [made, now, after_append (pending_iff.mp now.left).left]
      · simp [made, now]

end Hanoi.Folds
