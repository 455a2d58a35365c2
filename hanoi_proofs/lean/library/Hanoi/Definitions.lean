/-!
# The Tower of Hanoi

This file and the statement of a theorem are all that a reader must believe. The first two sections
define the puzzle. The others define functions and relations that only some statements use.

Lean's functions are total, so a function has some default value where it has no meaning, as `minimum []`
and `x / 0` do. A statement in which that could happen says, under the name `has_value`, that it does not.

A reader who is new to Lean can take `abbrev` for `def`, and skip `noncomputable`, `deriving` and `export`.
An `instance` gives a notation, such as `^`, its meaning.
-/
namespace Hanoi

/-! ## Numbers and lists -/

/-- Every number is an exact fraction. So `1 - 2` is negative, and `3 / 2` is not rounded. -/
abbrev Number := Rat

/-- A natural number as a value of Lean's type `Nat`. Any other number is rounded down, to at least 0. -/
def nat (x : Number) : Nat := x.floor.toNat

/-- A power with a whole exponent, which may be negative. `0 ^ 0` is 1. -/
instance : Pow Number Number := ⟨fun x y => x ^ y.floor⟩

/-- The numbers `start`, `start + 1` and so on, while they are less than `stop`. -/
def range (start stop : Number) : List Number :=
  (List.range (stop - start).ceil.toNat).map fun (i : Nat) => start + i

/-- The number of items in a list. -/
def len {α : Type} (xs : List α) : Number := xs.length

/-- The item at position `i` of a list, counting from 0. -/
def item {α : Type} [Inhabited α] (xs : List α) (i : Number) : α := xs.getD (nat i) default

/-! ## The puzzle -/

inductive Peg | a | b | c
  deriving DecidableEq, Inhabited

export Peg (a b c)

def pegs : List Peg := [a, b, c]

/-- The disks are numbered from 1, the smallest, to `n`. -/
def disks (n : Number) : List Number := range 1 (n + 1)

/-- A state lists the peg of disk 1, of disk 2, and so on. The disks on a peg lie in order of size. -/
abbrev State := List Peg

/-- The peg on which disk `d` lies. -/
def peg (s : State) (d : Number) : Peg := item s (d - 1)

/-- All lists of `k` pegs. -/
def listsOfPegs : Nat → List State
  | 0 => [[]]
  | k + 1 => (listsOfPegs k).flatMap fun larger => pegs.map fun p => p :: larger

/-- All states with `n` disks. -/
def states (n : Number) : List State := listsOfPegs (nat n)

/-- The state with `n` disks that are all on peg `p`. -/
def tower (p : Peg) (n : Number) : State := List.replicate (nat n) p

/-- The disks on peg `p`, from the top down. -/
def stack (s : State) (p : Peg) : List Number := (disks (len s)).filter fun d => peg s d = p

/-- The top disk on peg `p`. For an empty peg, it is the number of disks plus 1, so larger than every disk. -/
def top (s : State) (p : Peg) : Number := (stack s p).headD (len s + 1)

/-- The move rule: the top disk of `p` may move to `q` if `q` is empty or has a larger disk on top.
The inequality is false if `p` is empty, and if `p = q`. -/
abbrev CanMove (s : State) (p q : Peg) : Prop := top s p < top s q

/-- The state after the top disk of `p` has moved to `q`. Disk `d` is at position `d - 1` of the list. -/
def after (s : State) (p q : Peg) : State := s.set (nat (top s p - 1)) q

/-- The states that one legal move leads to. -/
def neighbours (s : State) : List State :=
  pegs.flatMap fun p => (pegs.filter fun q => CanMove s p q).map fun q => after s p q

/-- A path lists the states that it visits, with both of its ends. -/
abbrev Path := List State

/-- All paths of exactly `k` legal moves from `s` to `t`. A path may visit a state more than once. -/
def paths (s t : State) : Nat → List Path
  | 0 => if s = t then [[s]] else []
  | k + 1 => (neighbours s).flatMap fun next => (paths next t k).map fun rest => s :: rest

/-- There is a path of `k` moves from `s` to `t`, and there is no shorter one. -/
def IsLeastLength (s t : State) (k : Nat) : Prop := paths s t k ≠ [] ∧ ∀ j < k, paths s t j = []

/-- The fewest moves that lead from `s` to `t`. `Classical.epsilon P` is a `k` for which `P k` holds, if there
is one. Between two states with equally many disks, exactly one `k` is the least length. -/
noncomputable def distance (s t : State) : Number := (Classical.epsilon (IsLeastLength s t) : Nat)

/-! ## The puzzle on a move graph

Here a disk may move only along an arc of a directed graph on the pegs. Each definition `f_along` is the
definition `f` of the classic puzzle, with the moves restricted to the arcs.
-/

/-- The arc `(p, q)` allows moves from peg `p` to peg `q`. -/
abbrev Arcs := List (Peg × Peg)

abbrev CanMoveAlong (arcs : Arcs) (s : State) (p q : Peg) : Prop := (p, q) ∈ arcs ∧ CanMove s p q

/-- The state after the move. If the move is not allowed, the default value is `s`. -/
def after_along (arcs : Arcs) (s : State) (p q : Peg) : State := if CanMoveAlong arcs s p q then after s p q else s

def neighbours_along (arcs : Arcs) (s : State) : List State :=
  (arcs.filter fun (p, q) => CanMove s p q).map fun (p, q) => after s p q

def paths_along (arcs : Arcs) (s t : State) : Nat → List Path
  | 0 => if s = t then [[s]] else []
  | k + 1 => (neighbours_along arcs s).flatMap fun next => (paths_along arcs next t k).map fun rest => s :: rest

def IsLeastLengthAlong (arcs : Arcs) (s t : State) (k : Nat) : Prop :=
  paths_along arcs s t k ≠ [] ∧ ∀ j < k, paths_along arcs s t j = []

/-- The fewest moves along the arcs. It exists if the states have equally many disks, and each peg can be reached
from each other peg by a sequence of arcs. -/
noncomputable def distance_along (arcs : Arcs) (s t : State) : Number :=
  (Classical.epsilon (IsLeastLengthAlong arcs s t) : Nat)

abbrev on_shortest_path_along (arcs : Arcs) (x s t : State) : Prop :=
  distance_along arcs s x + distance_along arcs x t = distance_along arcs s t

/-! ## Shortest paths and their moves -/

noncomputable def shortest_paths (s t : State) : List Path := paths s t (nat (distance s t))

/-- The shortest path, where there is only one. -/
noncomputable def shortest_path (s t : State) : Path := item (shortest_paths s t) 0

noncomputable def count_shortest_paths (s t : State) : Number := len (shortest_paths s t)

/-- The state `x` lies on some shortest path from `s` to `t`, ends included. -/
abbrev on_shortest_path (x s t : State) : Prop := distance s x + distance x t = distance s t

structure Move where
  disk : Number
  source : Peg
  target : Peg
  deriving DecidableEq, Inhabited

export Move (disk source target)

/-- The least of some numbers. -/
def minimum (xs : List Number) : Number := xs.min?.getD 0

/-- The greatest of some numbers. -/
def maximum (xs : List Number) : Number := xs.max?.getD 0

/-- The move that leads from `s` to its neighbour `t`. Its disk is the only one that changes its peg. -/
def move (s t : State) : Move :=
  let d := minimum ((disks (len s)).filter fun d => peg s d ≠ peg t d)
  { disk := d, source := peg s d, target := peg t d }

/-- The moves from each state of a path to the next. -/
def moves (path : Path) : List Move := List.zipWith move path path.tail

/-! ## Lists of moves -/

/-- A move may be written as a `Move`, as `(disk, source, target)`, or as `(source, target)`, which means the top
disk of `source`. `read s` gives the move that is meant in the state `s`. -/
class Written (α : Type) where
  read : State → α → Move

instance : Written Move := ⟨fun _ m => m⟩
instance : Written (Number × Peg × Peg) := ⟨fun _ (d, p, q) => ⟨d, p, q⟩⟩
instance : Written (Peg × Peg) := ⟨fun s (p, q) => ⟨top s p, p, q⟩⟩

/-- The state after the moves. There is none if a move is illegal, or is between pegs that are not `allowed`. -/
def play {α : Type} [Written α] (allowed : Peg × Peg → Bool) : List α → State → Option State
  | [], s => some s
  | written :: later, s =>
    let ⟨d, p, q⟩ := Written.read s written
    if allowed (p, q) ∧ CanMove s p q ∧ d = top s p then play allowed later (after s p q) else none

/-- The moves are legal one after another from `s`, and end at `t`. -/
abbrev solves {α : Type} [Written α] (moves : List α) (s t : State) : Prop := play (fun _ => true) moves s = some t

/-- The same, where a disk may move from `p` to `q` only if `(p, q)` is one of the arcs. -/
abbrev solves_along {α : Type} [Written α] (arcs : Arcs) (moves : List α) (s t : State) : Prop :=
  play (· ∈ arcs) moves s = some t

/-! ## More about pegs and states -/

def index (p : Peg) : Number :=
  match p with
  | .a => 0
  | .b => 1
  | .c => 2

/-- The same state with its largest disk taken away. -/
def without_largest (s : State) : State := s.dropLast

/-! ## More about numbers -/

def floor (x : Number) : Number := x.floor

def ceil (x : Number) : Number := x.ceil

def abs (x : Number) : Number := if x < 0 then -x else x

abbrev Whole (x : Number) : Prop := floor x = x

abbrev Natural (x : Number) : Prop := Whole x ∧ 0 ≤ x

/-- The remainder has the sign of the divisor. -/
instance : Mod Number := ⟨fun x y => x - y * floor (x / y)⟩

/-- Bitwise "and" of natural numbers. -/
def common_bits (x y : Number) : Number := (nat x &&& nat y : Nat)

/-- Bitwise "and" of whole numbers in two's complement, where `-1 - x` has the bits that `x` lacks. -/
def bit_and (x y : Number) : Number :=
  if 0 ≤ x then
    if 0 ≤ y then common_bits x y else x - common_bits x (-1 - y)
  else
    if 0 ≤ y then y - common_bits (-1 - x) y else x + y + 1 + common_bits (-1 - x) (-1 - y)

def bit_or (x y : Number) : Number := x + y - bit_and x y

def xor (x y : Number) : Number := x + y - 2 * bit_and x y

/-- The places of the ones in a natural number that is written in binary, from the lowest up. -/
def places_of_ones (x : Number) : List Number :=
  ((List.range ((nat x).log2 + 1)).filter (nat x).testBit).map fun (i : Nat) => (i : Number)

/-- The number of ones in a natural number that is written in binary. -/
def popcount (x : Number) : Number := len (places_of_ones x)

/-- How many times 2 divides a whole number other than 0. -/
def trailing_zeros (x : Number) : Number := minimum (places_of_ones (abs x))

/-- The number of ways to choose `k` of `m` things. -/
def binomial (m k : Number) : Number :=
  if k < 0 then 0 else (range 0 k).foldl (fun product i => product * (m - i) / (i + 1)) 1

/-! ## More about lists -/

/-- `map xs f` lists `f x` for each `x` in `xs`. -/
def map {α β : Type} (xs : List α) (f : α → β) : List β := xs.map f

/-- `filter xs P` lists each `x` in `xs` for which `P x` holds. -/
def filter {α : Type} (xs : List α) (P : α → Prop) [DecidablePred P] : List α := xs.filter fun x => P x

/-- `flat_map xs f` joins the lists `f x` for each `x` in `xs`. -/
def flat_map {α β : Type} (xs : List α) (f : α → List β) : List β := xs.flatMap f

/-- The numbers `start`, `start + step` and so on, until they reach or pass `stop`. -/
def range_by (start stop step : Number) : List Number :=
  map (range 0 ((stop - start) / step)) fun i => start + step * i

def sum (xs : List Number) : Number := xs.sum

def mean (xs : List Number) : Number := sum xs / len xs

/-- The first `k` items. -/
def take {α : Type} (xs : List α) (k : Number) : List α := xs.take (nat k)

/-- The items after the first `k`. -/
def drop {α : Type} (xs : List α) (k : Number) : List α := xs.drop (nat k)

def reverse {α : Type} (xs : List α) : List α := xs.reverse

/-- Pairs of matching items, as far as the shorter list goes. -/
def zip {α β : Type} (xs : List α) (ys : List β) : List (α × β) := xs.zip ys

/-- The items with their numbers, counting from `start`. -/
def enumerate {α : Type} (xs : List α) (start : Number) : List (Number × α) :=
  zip (range start (start + len xs)) xs

/-- The numbers in rising order. -/
def sorted (xs : List Number) : List Number :=
  xs.foldr (fun x rest => filter rest (· < x) ++ x :: filter rest (x ≤ ·)) []

/-- A set is the list of its items, each where it first occurs. -/
def distinct {α : Type} [DecidableEq α] (xs : List α) : List α := xs.eraseDups

/-! ## Square roots

Lean has no real numbers of its own. A formula with `√k` is stated in the field of the numbers `x + y√k`, for
fractions `x` and `y`. Two of them are equal exactly if their `x` and their `y` are, provided that `k` is not a
square. In every exported statement, `k` is a numeral that is not a square.
-/

/-- The number `x + y√k`. -/
structure Surd (k : Number) where
  x : Number
  y : Number
  deriving DecidableEq

/-- The number `√k`. -/
def root (k : Number) : Surd k := ⟨0, 1⟩

/-- The fraction `x`, as a member of the field. -/
def as_surd (k x : Number) : Surd k := ⟨x, 0⟩

section
variable {k : Number}

def Surd.inverse (u : Surd k) : Surd k :=
  let norm := u.x * u.x - k * u.y * u.y
  ⟨u.x / norm, -u.y / norm⟩

instance : Add (Surd k) := ⟨fun u v => ⟨u.x + v.x, u.y + v.y⟩⟩
instance : Sub (Surd k) := ⟨fun u v => ⟨u.x - v.x, u.y - v.y⟩⟩
instance : Neg (Surd k) := ⟨fun u => ⟨-u.x, -u.y⟩⟩
instance : Mul (Surd k) := ⟨fun u v => ⟨u.x * v.x + k * u.y * v.y, u.x * v.y + u.y * v.x⟩⟩
instance : Div (Surd k) := ⟨fun u v => u * v.inverse⟩

/-- A power whose exponent is a natural number. -/
instance : Pow (Surd k) Number := ⟨fun u exponent => Nat.repeat (u * ·) (nat exponent) (as_surd k 1)⟩

end

/-! ## Recursion

Lean accepts a recursive definition only with a proof that it ends, which a reader may skip. For that proof, the
definition gives a default value once its size `k` is below some bound, and `has_value` says that this does not happen.
-/

/-- A natural number that falls when `k` falls. It serves only to show that a recursion ends. -/
def height (lowest k : Number) : Nat := nat (k - lowest + 1)

theorem height_falls (lowest k step : Number) (above : ¬ k < lowest) (large : 1 ≤ step := by decide) :
    height lowest (k - step) < height lowest k := by
  have falls : (k - step - lowest + 1).floor ≤ (k - lowest).floor := Rat.floor_monotone (by grind)
  have sign : 0 ≤ (k - lowest).floor := Rat.le_floor_iff.mpr (by grind)
  simp only [height, nat, Rat.floor_add_one (x := k - lowest)]
  omega

end Hanoi
