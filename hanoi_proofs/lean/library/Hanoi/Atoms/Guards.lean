import Hanoi.Facts.Numbers
import Hanoi.Tables
/-!
# The numbers that encode a variable

A quantifier over states, or over numbers of some kind, becomes a quantifier over all natural numbers
that pass a guard. Each theorem here says that a guard lets through exactly the encodings.
-/
namespace Hanoi.Guard
open Atoms

/-- The codes of the states with `n` disks. -/
theorem state (n : Number) (x : Nat) : Tables.fits.Accepts [x, power n] ↔ ∃ s : State, s ∈ states n ∧ code s = x := by
  simp [Tables.fits_accepts, Fits, power, marked_two_pow, mem_states, exists_code_iff]

/-- The encodings of unary numbers are the powers of 2. -/
theorem unary (x : Nat) : Tables.is_power.Accepts [x] ↔ ∃ d : Number, Unary d ∧ power d = x := by
  rw [Tables.is_power_accepts]
  constructor
  · intro ⟨i, is_power, _⟩
    exact ⟨i, ⟨i, rfl⟩, (power_natCast i).trans is_power.symm⟩
  · intro ⟨d, _, encodes⟩
    exact ⟨nat d, encodes.symm, trivial⟩

/-- Every natural number encodes a binary number. -/
theorem binary (x : Nat) : True ↔ ∃ k : Number, Binary k ∧ nat k = x :=
  iff_of_true trivial ⟨x, ⟨x, rfl⟩, nat_natCast x⟩

end Hanoi.Guard
