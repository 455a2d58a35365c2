import Hanoi.Variables
/-!
# States as numbers in base 3
-/
namespace Hanoi.Atoms

theorem digit_lt (p : Peg) : p.digit < 3 := by
  cases p <;> decide

theorem digit_inj {p q : Peg} : p.digit = q.digit ↔ p = q := by
  cases p <;> cases q <;> decide

/-- The peg that the last digit of `x` stands for. -/
def lastPeg (x : Nat) : Peg := if x % 3 = 0 then a else if x % 3 = 1 then b else c

theorem digit_lastPeg (x : Nat) : (lastPeg x).digit = x % 3 := by
  have : x % 3 = 0 ∨ x % 3 = 1 ∨ x % 3 = 2 := by omega
  rcases this with last | last | last <;> simp [lastPeg, last, Peg.digit]

theorem code_cons_div (p : Peg) (s : State) : code (p :: s) / 3 = code s := by
  have := digit_lt p
  rw [code]
  omega

theorem code_cons_mod (p : Peg) (s : State) : code (p :: s) % 3 = p.digit := by
  have := digit_lt p
  rw [code]
  omega

theorem lastPeg_code_cons (p : Peg) (s : State) : lastPeg (code (p :: s)) = p := by
  rw [← digit_inj, digit_lastPeg, code_cons_mod]

theorem code_lt (s : State) : code s < 3 ^ s.length := by
  induction s with
  | nil => decide
  | cons p s ih =>
    have := digit_lt p
    rw [code, List.length_cons]
    omega

/-- The codes of the states with `n` disks are the numbers below `3 ^ n`. -/
theorem exists_code_iff {n x : Nat} : (∃ s : State, s.length = n ∧ code s = x) ↔ x < 3 ^ n := by
  constructor
  · rintro ⟨s, rfl, rfl⟩
    exact code_lt s
  · intro small
    induction n generalizing x with
    | zero => exact ⟨[], rfl, (Nat.lt_one_iff.mp small).symm⟩
    | succ n ih =>
      obtain ⟨larger, length, coded⟩ := ih (x := x / 3) (by omega)
      refine ⟨lastPeg x :: larger, by simp [length], ?_⟩
      rw [code, digit_lastPeg, coded]
      omega

/-- Each digit of the code is the peg of a disk. Past the end of the state, both have their default. -/
theorem digit_of_code (s : State) (i : Nat) : code s / 3 ^ i % 3 = (s.getD i default).digit := by
  induction s generalizing i with
  | nil => simp [code, show (default : Peg).digit = 0 from rfl]
  | cons p s ih =>
    cases i with
    | zero => simp [code_cons_mod]
    | succ i => rw [Nat.pow_succ', ← Nat.div_div_eq_div_mul, code_cons_div, ih, List.getD_cons_succ]

end Hanoi.Atoms
