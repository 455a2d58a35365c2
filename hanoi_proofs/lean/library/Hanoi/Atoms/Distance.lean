import Hanoi.Atoms.Routes
import Hanoi.Automata.MachineCheck
/-!
# The machine for distances

The machine reads the codes of two states and a number `k`. It keeps the two routes, but in place of the
cost of a route only its *slack*, `k + 1 - cost`, cut off at 0 and 3. Each digit doubles a difference,
so a slack of 0 or 3 never changes again.
-/
namespace Hanoi.Atoms
open Automata Puzzle

/-- A route as a number below 36, which holds its two pegs and its slack. -/
def Route.summary (route : Route) (k : Nat) : Nat :=
  route.first.digit + 3 * route.second.digit + 9 * min 3 (k + 1 - route.cost)

/-- Before the states differ, the summary is `k`, cut off at 2. After that, it holds the two routes. -/
def Progress.summary : Progress → Nat → Nat
  | equal, k => min 2 k
  | parted once twice, k => 3 + (once.summary k + 36 * twice.summary k)

/-- The digit of the third peg. -/
def thirdDigit (p q : Nat) : Nat := 2 * (p + q) % 3

theorem digit_third (p q : Peg) : (third p q).digit = thirdDigit p.digit q.digit := by
  cases p <;> cases q <;> rfl

/-- The summary of a route after the digits `p` and `q` of the states, and one more bit of `k`. -/
def stepRoute (route p q bit : Nat) : Nat :=
  let first := route % 3
  let second := route / 3 % 3
  let cost := (if p = first then 0 else 1) + (if q = second then 0 else 1)
  thirdDigit p first + 3 * thirdDigit q second + 9 * min 3 (2 * (route / 9) + bit - (1 + cost))

/-- The next summary while the states have been equal. -/
def stepEqual (summary p q bit : Nat) : Nat :=
  let k := 2 * summary + bit
  if p = q then
    min 2 k
  else
    let once := 4 * thirdDigit p q + 9 * min 3 (k + 1)
    let twice := q + 3 * p + 9 * min 3 k
    3 + (once + 36 * twice)

/--
The next summary of the machine, written for the kernel. Many summaries share a route, and `force` lets
the kernel recall the step of that route. `stepDistance_eq` says the same in ordinary Lean.
-/
noncomputable def stepDistance (summary p q bit : Nat) : Nat :=
  Bool.rec
    (stepEqual summary p q bit)
    (Nat.add 3 (Nat.add
      (force (Nat.mod (Nat.sub summary 3) 36) fun once => stepRoute once p q bit)
      (Nat.mul 36 (force (Nat.div (Nat.sub summary 3) 36) fun twice => stepRoute twice p q bit))))
    (Nat.ble 3 summary)

theorem stepDistance_eq (summary p q bit : Nat) :
    stepDistance summary p q bit =
      if summary < 3 then stepEqual summary p q bit
      else 3 + (stepRoute ((summary - 3) % 36) p q bit + 36 * stepRoute ((summary - 3) / 36) p q bit) := by
  simp only [stepDistance, force_eq, ← Nat.not_le, ← Nat.ble_eq]
  cases Nat.ble 3 summary <;> rfl

/-- The distance is `k` if the better route has a slack of 2, because a route is one move longer than its cost. -/
def acceptsDistance (summary : Nat) : Bool :=
  if summary < 3 then summary = 0 else max ((summary - 3) % 36 / 9) ((summary - 3) / 36 / 9) = 2

theorem Route.summary_parts (route : Route) (k : Nat) :
    route.summary k % 3 = route.first.digit ∧ route.summary k / 3 % 3 = route.second.digit ∧
      route.summary k / 9 = min 3 (k + 1 - route.cost) := by
  have := digit_lt route.first
  have := digit_lt route.second
  rw [Route.summary]
  generalize min 3 (k + 1 - route.cost) = slack
  lia

theorem Progress.summary_parts (once twice : Route) (k : Nat) :
    ¬ (parted once twice).summary k < 3 ∧ ((parted once twice).summary k - 3) % 36 = once.summary k ∧
      ((parted once twice).summary k - 3) / 36 = twice.summary k := by
  have ⟨_, _, slack⟩ := once.summary_parts k
  rw [Progress.summary]
  lia

theorem stepRoute_summary (route : Route) (p q : Peg) (k : Nat) :
    stepRoute (route.summary (k / 2)) p.digit q.digit (k % 2) = (route.next p q).summary k := by
  simp only [stepRoute, route.summary_parts, digit_inj]
  simp only [Route.summary, Route.next, digit_third, Nat.add_assoc (2 * route.cost)]
  have small : (if p = route.first then 0 else 1) + (if q = route.second then 0 else 1) ≤ 2 := by
    split <;> split <;> decide
  generalize (if p = route.first then 0 else 1) + (if q = route.second then 0 else 1) = cost at small
  congr 2
  lia

theorem stepDistance_summary (progress : Progress) (p q : Peg) (k : Nat) :
    stepDistance (progress.summary (k / 2)) p.digit q.digit (k % 2) = (progress.next p q).summary k := by
  cases progress with
  | equal =>
    have early : min 2 (k / 2) < 3 := by lia
    simp only [stepDistance_eq, stepEqual, Progress.summary.eq_1, Progress.next, if_pos early, digit_inj]
    split
    · rw [Progress.summary]
      lia
    · have once : min 3 (2 * min 2 (k / 2) + k % 2 + 1) = min 3 (k + 1) := by lia
      have twice : min 3 (2 * min 2 (k / 2) + k % 2) = min 3 k := by lia
      simp only [Progress.summary, Route.summary, digit_third, once, twice, Nat.add_sub_cancel, Nat.sub_zero]
      lia
  | parted once twice =>
    simp only [stepDistance_eq, Progress.summary_parts, if_false, stepRoute_summary]
    rfl

theorem acceptsDistance_summary (progress : Progress) (k : Nat) :
    acceptsDistance (progress.summary k) = true ↔ progress.total [] [] = k := by
  cases progress with
  | equal =>
    have early : min 2 k < 3 := by lia
    simp [acceptsDistance, Progress.summary, Progress.total, early, eq_comm (b := k)]
  | parted once twice =>
    simp only [acceptsDistance, Progress.summary_parts, Route.summary_parts, if_false, decide_eq_true_eq]
    simp only [Progress.total, Route.total, toTower, List.length_nil]
    lia

/-- The first two values are codes of states, and the third is their distance. -/
def HasDistance (values : List Nat) : Prop := codeDistance (values.getD 0 0) (values.getD 1 0) = values.getD 2 0

/-- Decides for the codes of two states and a number whether that number is their distance. -/
noncomputable def hasDistance : Machine [3, 3, 2] HasDistance where
  start := 0
  step summary digits := stepDistance summary (digits.getD 0 0) (digits.getD 1 0) (digits.getD 2 0)
  accepting := acceptsDistance
  Describes summary values := summary = (progress (values.getD 0 0) (values.getD 1 0)).summary (values.getD 2 0)
  describes_start := by simp [progress_zero, Progress.summary]
  describes_step
    | summary, [x, y, k], _, describes => by
      simp only [withoutLastDigits_cons, lastDigits_cons, List.getD_cons_zero, List.getD_cons_succ] at describes ⊢
      rw [describes, progress_step x y, ← stepDistance_summary, digit_lastPeg, digit_lastPeg]
  accepting_iff _ _ _ describes := describes ▸ acceptsDistance_summary _ _

end Hanoi.Atoms
