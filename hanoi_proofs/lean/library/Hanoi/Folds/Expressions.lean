import Hanoi.Folds.Distance
/-!
# Linear arithmetic over the folds, as data

An expression has a whole number as its value. As a condition, it holds if that value is not negative.
`Expr.next` gives the value after one more disk in terms of the present values. The exporter repeats
that function, since a certificate follows the shape of the result.
-/
namespace Hanoi.Folds
open Puzzle (third)

/-- Arcs, the words that stand for free states, and a number of disks. -/
structure Point where
  arcs : Arcs
  words : List Word
  size : Nat

inductive Track
  | free (position : Nat)
  | tower (p : Peg)
  | moved (track : Track) (p q : Peg)
  deriving BEq, ReflBEq, LawfulBEq

def Track.word (words : List Word) : Track → Word
  | .free position => words.getD position (constant a)
  | .tower p => constant p
  | .moved track p q => Folds.moved (track.word words) p q

inductive Register
  | size
  | power (base : Int)
  | window (factors starts : List Int) (position : Nat)
  | distance (s t : Track)
  | same (s t : Track)
  | pending (s : Track) (p q : Peg)
  | hasMoved (s : Track) (p q : Peg)
  | largest (s : Track)
  | atPosition (i : Nat) (s : Track)
  /-- The value for one disk fewer, unless there is none. -/
  | before (register : Register)
  deriving BEq, ReflBEq, LawfulBEq

def flag (truth : Bool) : Int := if truth then 0 else -1

@[simp] theorem flag_nonneg {truth : Bool} : 0 ≤ flag truth ↔ truth := by
  cases truth <;> decide

def Register.value (arcs : Arcs) (words : List Word) : Register → Nat → Int
  | .size, k => k
  | .power base, k => Folds.power base k
  | .window factors starts position, k => (Folds.window factors starts k).getD position 0
  | .distance s t, k => steps arcs k (s.word words) (t.word words)
  | .same s t, k => flag (Folds.same (s.word words) (t.word words) k)
  | .pending s p q, k => flag (Folds.pending (s.word words) p q k)
  | .hasMoved s p q, k => flag (Folds.hasMoved (s.word words) p q k)
  | .largest s, k => Folds.largest (s.word words) k
  | .atPosition i s, k => Folds.atPosition i (s.word words) k
  | .before register, k => register.value arcs words (k - 1)

inductive Expr
  | constant (value : Int)
  | register (register : Register)
  | add (x y : Expr)
  | scale (factor : Int) (x : Expr)
  | div (x : Expr) (divisor : Int)
  | min (x y : Expr)
  | choice (test yes no : Expr)
  /-- The condition that `x` is 0. -/
  | zero (x : Expr)
  | not (x : Expr)
  deriving BEq, ReflBEq, LawfulBEq

namespace Expr

def value (point : Point) : Expr → Int
  | constant value => value
  | register r => r.value point.arcs point.words point.size
  | add x y => x.value point + y.value point
  | scale factor x => factor * x.value point
  | div x divisor => x.value point / divisor
  | min x y => Min.min (x.value point) (y.value point)
  | choice test yes no => if 0 ≤ test.value point then yes.value point else no.value point
  | zero x => if 0 ≤ x.value point then -x.value point else x.value point
  | not x => -(x.value point + 1)

def Holds (point : Point) (condition : Expr) : Prop := 0 ≤ condition.value point

abbrev yes : Expr := constant 0
abbrev no : Expr := constant (-1)
abbrev neg (x : Expr) : Expr := scale (-1) x
abbrev sub (x y : Expr) : Expr := add x y.neg
abbrev max (x y : Expr) : Expr := (min x.neg y.neg).neg

/-- Before any disk is read, the words do not matter. -/
theorem value_start (arcs : Arcs) (words : List Word) (e : Expr) :
    e.value ⟨arcs, words, 0⟩ = e.value ⟨arcs, [], 0⟩ := by
  induction e with
  | register r => induction r <;> first | rfl | assumption
  | _ => simp only [value, *]

end Expr

/-! ## One more disk -/

/-- The next letters of some of the free words. -/
abbrev Letters := List (Nat × Peg)

def Letters.AreNext (letters : Letters) (point : Point) : Prop :=
  ∀ position p, letters.lookup position = some p → (Track.free position).word point.words point.size = p

theorem Letters.none_are_wrong {point : Point} : Letters.AreNext [] point := by
  simp [AreNext]

def Track.isKnown (letters : Letters) : Track → Bool
  | .free position => (letters.lookup position).isSome
  | .tower _ => true
  | .moved track _ _ => track.isKnown letters

/-- Gives `result` the next letter of the track. After a move, that may depend on whether the move is pending. -/
def Track.withLetter (letters : Letters) : Track → (Peg → Expr) → Expr
  | .free position, result => result ((letters.lookup position).getD a)
  | .tower p, result => result p
  | .moved track p q, result =>
    track.withLetter letters fun x =>
      if x = p then .choice (.register (.pending track p q)) (result q) (result x) else result x

def leg (s t : Track) : Expr := if s == t then .constant 0 else .register (.distance s t)

def routes (arcs : Arcs) (s t : Track) (x y : Peg) : Expr :=
  let z := third x y
  let direct := Expr.add (.add (leg s (.tower z)) (leg (.tower z) t)) (.constant 1)
  let around := Expr.add (.add (.add (leg s (.tower y)) (leg (.tower y) (.tower x))) (leg (.tower x) t)) (.constant 2)
  if x = y then leg s t
  else if (x, y) ∉ arcs then around
  else if (x, z) ∈ arcs ∧ (z, y) ∈ arcs then .min direct around
  else direct

/-- The sum of each factor times a term of the window, from this position on. -/
def combination (term : Nat → Expr) : List Int → Nat → Expr
  | [], _ => .constant 0
  | factor :: factors, position => .add (.scale factor (term position)) (combination term factors (position + 1))

def Register.isKnown (letters : Letters) : Register → Bool
  | .size | .power _ | .before _ => true
  | .window _ starts position => position < starts.length
  | .distance s t | .same s t => s.isKnown letters && t.isKnown letters
  | .pending s _ _ | .hasMoved s _ _ | .largest s | .atPosition _ s => s.isKnown letters

def Register.next (arcs : Arcs) (letters : Letters) (r : Register) : Expr :=
  let now := Expr.register r
  match r with
  | .size => .add now (.constant 1)
  | .power base => .scale base now
  | .window factors starts position =>
    let term i := Expr.register (.window factors starts i)
    if position + 1 < starts.length then term (position + 1) else combination term factors 0
  | .distance s t => s.withLetter letters fun x => t.withLetter letters fun y => routes arcs s t x y
  | .same s t => s.withLetter letters fun x => t.withLetter letters fun y => if x = y then now else .no
  | .pending s p q => s.withLetter letters fun x => if x = p ∨ x = q then .no else now
  | .hasMoved s p q =>
    s.withLetter letters fun x => if x = p then .choice now .yes (.register (.pending s p q)) else now
  | .largest s => s.withLetter letters fun x => .constant (rank x)
  | .atPosition i s =>
    .choice (.zero (.sub (.register .size) (.constant i))) (s.withLetter letters fun x => .constant (rank x)) now
  | .before register => .register register

/-- The letters are enough to take the step. -/
def Expr.isKnown (letters : Letters) : Expr → Bool
  | .constant _ => true
  | .register r => r.isKnown letters
  | .add x y | .min x y => x.isKnown letters && y.isKnown letters
  | .scale _ x | .div x _ | .zero x | .not x => x.isKnown letters
  | .choice test yes no => test.isKnown letters && yes.isKnown letters && no.isKnown letters

def Expr.next (arcs : Arcs) (letters : Letters) : Expr → Expr
  | .constant value => .constant value
  | .register r => r.next arcs letters
  | .add x y => .add (x.next arcs letters) (y.next arcs letters)
  | .scale factor x => .scale factor (x.next arcs letters)
  | .div x divisor => .div (x.next arcs letters) divisor
  | .min x y => .min (x.next arcs letters) (y.next arcs letters)
  | .choice test yes no => .choice (test.next arcs letters) (yes.next arcs letters) (no.next arcs letters)
  | .zero x => .zero (x.next arcs letters)
  | .not x => .not (x.next arcs letters)

variable {point : Point} {letters : Letters}

theorem Track.value_withLetter (right : letters.AreNext point) {track : Track} (known : track.isKnown letters)
    (result : Peg → Expr) :
    (track.withLetter letters result).value point = (result (track.word point.words point.size)).value point := by
  induction track generalizing result with
  | free position =>
    obtain ⟨p, found⟩ := Option.isSome_iff_exists.mp known
    rw [withLetter, found, right position p found]
    rfl
  | tower p => rfl
  | moved track p q ih =>
    rw [withLetter, ih known, word, moved_apply]
    simp only [apply_ite (Expr.value point), apply_ite result, Expr.value, Register.value, flag_nonneg]
    grind only

theorem value_leg (s t : Track) :
    (leg s t).value point = steps point.arcs point.size (s.word point.words) (t.word point.words) := by
  rw [leg]
  split
  next equal => rw [eq_of_beq equal, steps_eq_zero rfl]; rfl
  next => rfl

theorem value_combination {term : Nat → Expr} {terms : List Int} (values : ∀ i, (term i).value point = terms.getD i 0)
    (factors : List Int) (position : Nat) :
    (combination term factors position).value point = dot factors (terms.drop position) := by
  induction factors generalizing position with
  | nil => rfl
  | cons factor factors ih => simp [combination, dot, Expr.value, values, ih]

theorem Register.value_next (right : letters.AreNext point) {r : Register} (known : r.isKnown letters) :
    (r.next point.arcs letters).value point = r.value point.arcs point.words (point.size + 1) := by
  have letter := @Track.value_withLetter _ _ right
  cases r with
  | size | power | before => rfl
  | window factors starts position =>
    have last := value_combination (point := point) (term := fun i => .register (.window factors starts i))
      (terms := Folds.window factors starts point.size) (fun _ => rfl) factors 0
    have inside : position < starts.length := of_decide_eq_true known
    have length := @length_window point.size factors starts
    simp only [next, apply_ite (Expr.value point), last, Expr.value, value, Folds.window, List.drop_zero]
    grind
  | distance s t =>
    rw [isKnown, Bool.and_eq_true] at known
    simp only [next, letter known.left, letter known.right, routes, apply_ite (Expr.value point), Expr.value,
      value_leg, value, steps, route, Track.word]
    repeat' split
    all_goals omega
  | same s t =>
    rw [isKnown, Bool.and_eq_true] at known
    simp only [next, letter known.left, letter known.right, apply_ite (Expr.value point), Expr.value, value]
    grind only [Folds.same, flag]
  | pending s | hasMoved s | largest s | atPosition _ s =>
    simp only [next, letter (track := s) known, apply_ite (Expr.value point), Expr.value, value]
    grind only [Folds.pending, Folds.hasMoved, Folds.largest, Folds.atPosition, flag]

theorem Expr.value_next (right : letters.AreNext point) {e : Expr} (known : e.isKnown letters) :
    (e.next point.arcs letters).value point = e.value { point with size := point.size + 1 } := by
  induction e with
  | register r => exact Register.value_next right known
  | _ => simp_all only [next, value, isKnown, Bool.and_eq_true]

/-- The value after some more disks, unless that depends on a letter. -/
def Expr.ahead (arcs : Arcs) : Nat → Expr → Option Expr
  | 0, e => some e
  | more + 1, e => if e.isKnown [] then (e.next arcs []).ahead arcs more else none

theorem Expr.value_ahead {more : Nat} {e result : Expr} (found : e.ahead point.arcs more = some result) :
    result.value point = e.value { point with size := point.size + more } := by
  induction more generalizing e with
  | zero => exact Option.some.inj found ▸ rfl
  | succ more ih =>
    have ⟨known, rest⟩ := Option.ite_none_right_eq_some.mp found
    rw [ih rest]
    exact value_next (point := { point with size := point.size + more }) Letters.none_are_wrong known

end Hanoi.Folds
