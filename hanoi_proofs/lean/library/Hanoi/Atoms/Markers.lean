import Hanoi.Automata.MachineCheck
/-!
# Machines that read a power of 2

A power of 2 has a single one, which marks a place in the other tracks. The machines here have three
summaries: 0 while they wait for the mark, 1 after a mark at a good place, and 2 after anything else.
-/
namespace Hanoi.Atoms
open Automata

/-- `mark` is `2 ^ i`, and `x` is `Good` once its last `i` digits in base 3 are taken away. -/
def Marked (Good : Nat → Prop) (x mark : Nat) : Prop := ∃ i, mark = 2 ^ i ∧ Good (x / 3 ^ i)

variable {Good : Nat → Prop} {x mark : Nat}

theorem marked_two_pow {i : Nat} : Marked Good x (2 ^ i) ↔ Good (x / 3 ^ i) := by
  simp [Marked, Nat.pow_right_inj]

theorem not_marked_zero : ¬ Marked Good x 0 :=
  fun ⟨i, power, _⟩ => Nat.ne_of_lt (Nat.two_pow_pos i) power

/-- The mark is either the last digit, or an earlier one. -/
theorem marked_step : Marked Good x mark ↔ (mark = 1 ∧ Good x) ∨ (mark % 2 = 0 ∧ Marked Good (x / 3) (mark / 2)) := by
  constructor
  · rintro ⟨_ | i, rfl, good⟩
    · exact .inl ⟨rfl, by simpa using good⟩
    · refine .inr ⟨by lia, i, by omega, ?_⟩
      rwa [Nat.div_div_eq_div_mul, ← Nat.pow_succ']
  · rintro (⟨rfl, good⟩ | ⟨even, i, power, good⟩)
    · exact ⟨0, rfl, by simpa using good⟩
    · refine ⟨i + 1, by lia, ?_⟩
      rwa [Nat.div_div_eq_div_mul, ← Nat.pow_succ'] at good

/-- The next summary, where `bit` is the next digit of the power, and `good` says whether this place is good. -/
def nextSummary (summary bit : Nat) (good : Prop) [Decidable good] : Nat :=
  if bit = 0 then summary else if summary = 0 ∧ good then 1 else 2

theorem nextSummary_eq_zero {summary bit : Nat} {good : Prop} [Decidable good] :
    nextSummary summary bit good = 0 ↔ bit = 0 ∧ summary = 0 := by
  rw [nextSummary]
  split
  · simp [*]
  · split <;> simp [*]

/-- If the summaries 0 and 1 mean what they should, then the next summary is 1 exactly after a good mark. -/
theorem nextSummary_eq_one {summary : Nat} {good : Prop} [Decidable good]
    (waiting : summary = 0 ∧ good ↔ mark / 2 = 0 ∧ Good x) (found : summary = 1 ↔ Marked Good (x / 3) (mark / 2)) :
    nextSummary summary (mark % 2) good = 1 ↔ Marked Good x mark := by
  rw [marked_step, nextSummary, ← found]
  by_cases even : mark % 2 = 0
  · simp [even, show mark ≠ 1 by lia]
  · simp [even, waiting, show mark / 2 = 0 ↔ mark = 1 by lia, -Nat.div_eq_zero_iff]

/-! ## Powers of 2 -/

/-- The only value is a power of 2. -/
def IsPower (values : List Nat) : Prop := Marked (fun _ => True) 0 (values.getD 0 0)

/-- Decides whether a number is a power of 2. -/
def isPower : Machine [2] IsPower where
  start := 0
  step summary digits := nextSummary summary (digits.getD 0 0) True
  accepting summary := summary = 1
  Describes summary values := (summary = 0 ↔ values.getD 0 0 = 0) ∧ (summary = 1 ↔ IsPower values)
  describes_start := by simp [IsPower, not_marked_zero]
  describes_step
    | summary, [mark], _, ⟨waiting, found⟩ => by
      refine ⟨nextSummary_eq_zero.trans ?_, nextSummary_eq_one (and_congr_left' waiting) found⟩
      simp only [withoutLastDigits_cons, lastDigits_cons, List.getD_cons_zero] at waiting ⊢
      lia
  accepting_iff _ _ _ describes := decide_eq_true_iff.trans describes.right

/-! ## States with a given number of disks -/

/-- The values are `x` and `2 ^ n`, and `x` is less than `3 ^ n`. -/
def Fits (values : List Nat) : Prop := Marked (· = 0) (values.getD 0 0) (values.getD 1 0)

/-- Decides for `x` and `2 ^ n` whether `x` has at most `n` digits in base 3. -/
def fits : Machine [3, 2] Fits where
  start := 0
  step summary digits :=
    if summary = 0 ∧ digits.getD 0 0 ≠ 0 then 2 else nextSummary summary (digits.getD 1 0) True
  accepting summary := summary = 1
  Describes summary values := (summary = 0 ↔ values.getD 0 0 = 0 ∧ values.getD 1 0 = 0) ∧ (summary = 1 ↔ Fits values)
  describes_start := by simp [Fits, not_marked_zero]
  describes_step
    | summary, [x, mark], _, ⟨waiting, found⟩ => by
      simp only [Fits, withoutLastDigits_cons, lastDigits_cons, List.getD_cons_zero, List.getD_cons_succ] at *
      split
      next too_long =>
        rw [marked_step, ← found]
        lia
      next short =>
        refine ⟨nextSummary_eq_zero.trans (by lia), nextSummary_eq_one ?_ found⟩
        rw [and_true]
        lia
  accepting_iff _ _ _ describes := decide_eq_true_iff.trans describes.right

/-! ## The peg of a disk -/

/-- The values are `x` and `2 ^ i`, and `x` has `digit` at place `i` in base 3. -/
def HasDigit (digit : Nat) (values : List Nat) : Prop := Marked (· % 3 = digit) (values.getD 0 0) (values.getD 1 0)

/-- Decides for `x` and `2 ^ i` whether `x` has `digit` at place `i` in base 3. -/
def hasDigit (digit : Nat) : Machine [3, 2] (HasDigit digit) where
  start := 0
  step summary digits := nextSummary summary (digits.getD 1 0) (digits.getD 0 0 = digit)
  accepting summary := summary = 1
  Describes summary values := (summary = 0 ↔ values.getD 1 0 = 0) ∧ (summary = 1 ↔ HasDigit digit values)
  describes_start := by simp [HasDigit, not_marked_zero]
  describes_step
    | summary, [x, mark], _, ⟨waiting, found⟩ => by
      refine ⟨nextSummary_eq_zero.trans ?_, nextSummary_eq_one (and_congr_left' waiting) found⟩
      simp only [withoutLastDigits_cons, lastDigits_cons, List.getD_cons_zero, List.getD_cons_succ] at waiting ⊢
      lia
  accepting_iff _ _ _ describes := decide_eq_true_iff.trans describes.right

end Hanoi.Atoms
