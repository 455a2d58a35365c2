import Hanoi.Atoms.Distance
import Hanoi.Puzzle.Ties
/-!
# The machine for ties

The machine reads the codes of two states. It keeps the pegs of the two routes, and their *gap*: 2 plus the
cost of the first route less that of the second, cut off at 0 and 4. Each digit doubles the difference and
changes it by at most 2, so a gap of 0 or 4 never changes again.
-/
namespace Hanoi.Atoms
open Automata Puzzle

/-- The two routes are equally long, if the remaining disks form the reversed states `s` and `t`. -/
def Progress.Tied : Progress → List Peg → List Peg → Prop
  | equal, s, t => Puzzle.Tied s t
  | parted once twice, s, t => once.total s t = twice.total s t

theorem Progress.tied_next (progress : Progress) (p q : Peg) {s t : List Peg} (length : s.length = t.length) :
    (progress.next p q).Tied s t ↔ progress.Tied (p :: s) (q :: t) := by
  cases progress with
  | equal =>
    by_cases same : p = q
    · simp [next, Tied, Puzzle.Tied, same]
    · simp [next, Tied, Puzzle.Tied, same, Route.total, movingOnce, movingTwice, Nat.add_comm (2 ^ s.length)]
  | parted once twice => simp [next, Tied, Route.total_next, length]

theorem tied_progress {s t : State} {restOfS restOfT : List Peg} (length : s.length = t.length)
    (rest_length : restOfS.length = restOfT.length) :
    (progress (code s) (code t)).Tied restOfS restOfT ↔ Tied (s.reverse ++ restOfS) (t.reverse ++ restOfT) := by
  induction s generalizing t restOfS restOfT with
  | nil => simp [List.eq_nil_of_length_eq_zero length.symm, code, progress_zero, Progress.Tied]
  | cons p s ih =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    rw [progress_step, code_cons_div, code_cons_div, lastPeg_code_cons, lastPeg_code_cons]
    rw [Progress.tied_next _ p q rest_length, ih (by simpa using length) (by simpa using rest_length)]
    simp

/-- The two pegs of a route, as a number below 9. -/
def Route.pegs (route : Route) : Nat := route.first.digit + 3 * route.second.digit

/-- The pegs of a route after the digits `p` and `q` of the states. -/
def stepPegs (pegs p q : Nat) : Nat := thirdDigit p (pegs % 3) + 3 * thirdDigit q (pegs / 3)

/-- What the digits `p` and `q` of the states add to the cost of a route with these pegs. -/
def addedCost (pegs p q : Nat) : Nat := (if p = pegs % 3 then 0 else 1) + (if q = pegs / 3 then 0 else 1)

theorem addedCost_le (pegs p q : Nat) : addedCost pegs p q ≤ 2 := by
  rw [addedCost]
  split <;> split <;> decide

theorem Route.pegs_parts (route : Route) :
    route.pegs < 9 ∧ route.pegs % 3 = route.first.digit ∧ route.pegs / 3 = route.second.digit := by
  have := digit_lt route.first
  have := digit_lt route.second
  rw [Route.pegs]
  omega

theorem Route.pegs_next (route : Route) (p q : Peg) : (route.next p q).pegs = stepPegs route.pegs p.digit q.digit := by
  simp only [stepPegs, route.pegs_parts]
  simp only [Route.pegs, Route.next, digit_third]

theorem Route.cost_next (route : Route) (p q : Peg) :
    (route.next p q).cost = 2 * route.cost + addedCost route.pegs p.digit q.digit := by
  simp only [addedCost, route.pegs_parts, digit_inj, Route.next, Nat.add_assoc]

/-- The summary of states that differ. It holds the pegs of the two routes, and their gap. -/
def partedSummary (once twice gap : Nat) : Nat := 1 + once + 9 * twice + 81 * gap

theorem partedSummary_parts (once twice : Route) (gap : Nat) :
    let summary := partedSummary once.pegs twice.pegs gap
    summary ≠ 0 ∧ (summary - 1) % 9 = once.pegs ∧ (summary - 1) / 9 % 9 = twice.pegs ∧ (summary - 1) / 81 = gap := by
  have := once.pegs_parts.left
  have := twice.pegs_parts.left
  simp only [partedSummary]
  omega

/-- The summary is 0 until the states differ. -/
def Progress.tieSummary : Progress → Nat
  | equal => 0
  | parted once twice => partedSummary once.pegs twice.pegs (min 4 (once.cost + 2 - twice.cost))

/-- The next summary, after the digits `p` and `q` of the states. -/
def stepTied (summary p q : Nat) : Nat :=
  if summary = 0 then
    if p = q then 0 else partedSummary (thirdDigit p q + 3 * thirdDigit p q) (q + 3 * p) 1
  else
    let once := (summary - 1) % 9
    let twice := (summary - 1) / 9 % 9
    let gap := 2 * ((summary - 1) / 81) + addedCost once p q - (2 + addedCost twice p q)
    partedSummary (stepPegs once p q) (stepPegs twice p q) (min 4 gap)

theorem stepTied_summary (progress : Progress) (p q : Peg) :
    stepTied progress.tieSummary p.digit q.digit = (progress.next p q).tieSummary := by
  cases progress with
  | equal => cases p <;> cases q <;> rfl
  | parted once twice =>
    have := addedCost_le once.pegs p.digit q.digit
    have := addedCost_le twice.pegs p.digit q.digit
    simp only [Progress.next, Progress.tieSummary, stepTied, partedSummary_parts once twice _, if_false]
    simp only [Route.pegs_next, Route.cost_next]
    congr 1
    omega

theorem tieSummary_gap (progress : Progress) : (progress.tieSummary - 1) / 81 = 2 ↔ progress.Tied [] [] := by
  cases progress with
  | equal => simp [Progress.tieSummary, Progress.Tied, Tied]
  | parted once twice =>
    simp only [Progress.tieSummary, partedSummary_parts once twice _]
    simp only [Progress.Tied, Route.total, toTower, List.length_nil]
    omega

/-- The two values are the codes of tied states. -/
def AreTied (values : List Nat) : Prop := (progress (values.getD 0 0) (values.getD 1 0)).Tied [] []

/-- Decides for the codes of two states whether they are tied. -/
def areTied : Machine [3, 3] AreTied where
  start := 0
  step summary digits := stepTied summary (digits.getD 0 0) (digits.getD 1 0)
  accepting summary := (summary - 1) / 81 = 2
  Describes summary values := summary = (progress (values.getD 0 0) (values.getD 1 0)).tieSummary
  describes_start := by simp [progress_zero, Progress.tieSummary]
  describes_step
    | summary, [x, y], _, describes => by
      simp only [withoutLastDigits_cons, lastDigits_cons, List.getD_cons_zero, List.getD_cons_succ] at describes ⊢
      rw [describes, progress_step x y, ← stepTied_summary, digit_lastPeg, digit_lastPeg]
  accepting_iff _ _ _ describes := decide_eq_true_iff.trans (describes ▸ tieSummary_gap _)

end Hanoi.Atoms
