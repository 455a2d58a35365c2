import Hanoi.Automata.MachineCheck
/-!
# An automaton that agrees with a machine decides the machine's property

`MachineCheck.lean` defines machines and the check.
-/
namespace Hanoi.Machine
open Automata

/--
If a certificate passes the check, the automaton accepts exactly the values that have the machine's
property. The nodes below `checked` have been checked in earlier theorems.
-/
theorem sound {bases : List Nat} {P : List Nat → Prop} (M : Machine bases P) (A : Automaton)
    (certificate : Certificate) {checked : Nat} (earlier : Passed (M.checkNode A certificate) checked)
    (check : (M.checkStart A certificate && allBetween checked certificate.size (M.checkNode A certificate)) = true)
    (values : List Nat) (length : values.length = bases.length) : A.Accepts values ↔ P values := by
  have ⟨start, lastBlock⟩ := Bool.and_eq_true_iff.mp check
  have nodes := (earlier.more lastBlock).holds
  simp only [checkStart, and_then_eq, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Nat.ble_eq,
    Nat.beq_eq] at start
  simp only [checkNode, force_eq, and_then_eq, Bool.and_eq_true, sameBool_iff] at nodes
  obtain ⟨rfl, proper, ignores, nonempty, startSummary, startState⟩ := start
  have reached : ∃ node < certificate.size,
      M.Describes (certificate.summary node) values ∧ certificate.state node = A.state values := by
    refine digits_induction proper ?_ ?_ values length
    · exact ⟨0, nonempty, startSummary ▸ M.describes_start, by simp [startState]⟩
    · intro values length ⟨node, listed, describes, state⟩
      have moved := allDigits_lastDigits proper length (nodes node listed).right
      simp only [Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at moved
      obtain ⟨nextListed, nextSummary, nextState⟩ := moved
      refine ⟨_, nextListed, ?_, ?_⟩
      · rw [nextSummary]
        exact M.describes_step _ values length describes
      · rw [nextState, state, ← Automaton.state_step proper ignores length]
  obtain ⟨node, listed, describes, state⟩ := reached
  rw [Automaton.accepts_iff, ← state, (nodes node listed).left]
  exact M.accepting_iff _ values length describes

end Hanoi.Machine
