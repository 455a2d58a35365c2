import Hanoi.Automata.Automaton
import Hanoi.Weighted.Weighted
/-!
# Sums and products of weighted automata

The states of each result are pairs. `Reduction.lean` then replaces it by a small automaton.
-/
namespace Hanoi.Weighted
open Automata Combination

variable {bases values : List Nat} {A B : Weighted Nat} {x y : Number}

/-! ## Linear combinations -/

/-- The state `(0, q)` is the state `q` of `A`, and `(1, q)` is that of `B`. -/
noncomputable def plus (j : Number) (A : Weighted Nat) (k : Number) (B : Weighted Nat) : Weighted (Nat × Nat) where
  start := addTo (addTo [] k (Prod.mk 1) B.start) j (Prod.mk 0) A.start
  step digits state := addTo [] 1 (Prod.mk state.1) ((if state.1 = 0 then A else B).step digits state.2)
  out state := (if state.1 = 0 then A else B).out state.2

theorem run_plus (j k : Number) (length : Nat) (f : Nat × Nat → Number) :
    (plus j A k B).run bases length values f =
      j * A.run bases length values (fun q => f (0, q)) + k * B.run bases length values (fun q => f (1, q)) := by
  induction length generalizing values f with
  | zero => simp [run, plus, Rat.add_zero]
  | succ length ih =>
    rw [run, ih]
    simp [run, plus, Rat.add_zero]

theorem Gives.plus (j k : Number) (first : A.Gives bases values x) (second : B.Gives bases values y) :
    (plus j A k B).Gives bases values (j * x + k * y) := by
  refine ⟨(first.eventually.and second.eventually).imp fun length ⟨left, right⟩ => ?_⟩
  rw [run_plus, ← left, ← right]
  rfl

theorem Gives.add (first : A.Gives bases values x) (second : B.Gives bases values y) :
    (Weighted.plus 1 A 1 B).Gives bases values (x + y) :=
  (first.plus 1 1 second).congr (by grind)

theorem Gives.sub (first : A.Gives bases values x) (second : B.Gives bases values y) :
    (Weighted.plus 1 A (-1) B).Gives bases values (x - y) :=
  (first.plus 1 (-1) second).congr (by grind)

/-! ## Products -/

noncomputable def times (A B : Weighted Nat) : Weighted (Nat × Nat) where
  start := pairs A.start B.start
  step digits state := pairs (A.step digits state.1) (B.step digits state.2)
  out state := A.out state.1 * B.out state.2

theorem run_times_of (length : Nat) (f g : Nat → Number) :
    (times A B).run bases length values (fun state => f state.1 * g state.2) =
      A.run bases length values f * B.run bases length values g := by
  induction length generalizing values f g with
  | zero => exact total_pairs _ _ f g
  | succ length ih =>
    rw [run, run, run, ← ih]
    simp only [times, total_pairs]

theorem run_times (length : Nat) :
    (times A B).run bases length values (times A B).out =
      A.run bases length values A.out * B.run bases length values B.out :=
  run_times_of length A.out B.out

theorem Gives.mul (first : A.Gives bases values x) (second : B.Gives bases values y) :
    (times A B).Gives bases values (x * y) := by
  refine ⟨(first.eventually.and second.eventually).imp fun length ⟨left, right⟩ => ?_⟩
  rw [run_times, left, right]

/-! ## Conditions -/

noncomputable instance (M : Automaton) (values : List Nat) : Decidable (M.Accepts values) :=
  decidable_of_iff _ Automaton.accepts_iff.symm

/-- Gives 1 where the automaton accepts, and 0 elsewhere. -/
noncomputable def indicator (M : Automaton) : Weighted Nat where
  start := [(0, 1)]
  step digits state := [(entry (M.row state) (M.column digits), 1)]
  out state := if M.accepting state then 1 else 0

/-- Tests that the automaton can read the tracks at these positions. -/
noncomputable def suits (M : Automaton) (positions bases : List Nat) : Bool :=
  M.ignoresZeros && M.bases == select positions bases && M.bases.all (Nat.ble 2)

theorem run_indicator {M : Automaton} {positions : List Nat} {length : Nat} (suited : suits M positions bases = true)
    (lengths : values.length = bases.length) (fits : Fits bases length values) :
    ((indicator M).on positions).run bases length values ((indicator M).on positions).out =
      if M.Accepts (select positions values) then 1 else 0 := by
  simp only [suits, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, Nat.ble_eq] at suited
  obtain ⟨⟨ignores, own_bases⟩, proper⟩ := suited
  have follows (length : Nat) (own : List Nat) (lengths : own.length = M.bases.length) (fits : Fits M.bases length own)
      (f : Nat → Number) : (indicator M).run M.bases length own f = f (M.state own) := by
    induction length generalizing own f with
    | zero => rw [run, show own = zeros M.bases from fits, M.state_zeros, indicator, total_single]
    | succ length ih =>
      rw [run, ih _ (length_withoutLastDigits lengths) fits, Automaton.state_step proper ignores lengths]
      exact total_single _ f
  rw [run_on positions lengths, ← own_bases]
  rw [follows length _ (by simp [own_bases, select]) (own_bases ▸ fits.select positions lengths)]
  simp only [on, indicator, Automaton.accepts_iff]

/-- `B` need not give anything where the condition fails. -/
theorem Gives.only_if {P : Prop} {_ : Decidable P} (M : Automaton) (positions bases values : List Nat)
    (can_read : readable bases values = true) (suited : suits M positions bases = true)
    (decides : M.Accepts (select positions values) ↔ P) (gives : P → B.Gives bases values x) :
    (times ((indicator M).on positions) B).Gives bases values (if P then x else 0) := by
  have ⟨proper, lengths⟩ := readable_iff.mp can_read
  have fits := eventually_fits proper lengths
  by_cases holds : P
  · refine ⟨(fits.and (gives holds).eventually).imp fun length ⟨fits, same⟩ => ?_⟩
    rw [run_times, run_indicator suited lengths fits, same, if_pos holds, if_pos (decides.mpr holds), Rat.one_mul]
  · refine ⟨fits.imp fun length fits => ?_⟩
    rw [run_times, run_indicator suited lengths fits, if_neg holds, if_neg (mt decides.mp holds), Rat.zero_mul]

end Hanoi.Weighted
